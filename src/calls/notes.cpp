#include "plasmob/calls/notes.hpp"

#include <algorithm>
#include <array>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
constexpr auto texts = std::to_array<std::string_view>({
    "fewer than 50 usable bases",
    "unknown bases leave no stretch long enough to score",
    "no signal: a simple repeat, or too like random bases",
    "the relaxase is broken by a frameshift or a stop: a sequencing error or a dead gene",
    "the relaxase is truncated",
    "the relaxase is read with TGA as tryptophan (genetic code 4)",
    "a run of N could hide a relaxase",
    "open frames are broken as in unpolished long reads, which could hide a relaxase",
    "weak relaxase hit: a broken gene or a distant family",
    "origin uncertain: this may not be plasmid DNA",
    "a relaxase in chromosomal DNA suggests an integrated element",
    "leans to non-mob, but the rest of the plasmid may hold a relaxase",
    "no contig could be scored",
    "some contigs look chromosomal",
    "some contigs look viral or eukaryotic",
    "the relaxase is on a contig that looks chromosomal",
    "the input lacks contigs of this bin",
    "transfer genes elsewhere in the isolate may be this plasmid's",
    "grouped without an assembly graph",
    "grouped without depths",
});
static_assert(texts.size() == static_cast<std::size_t>(Note::count));
}  // namespace

std::string_view text_of(Note note) {
    return texts[static_cast<std::size_t>(note)];
}

Notes Notes::parse(std::string_view cell) {
    Notes notes;
    if (cell.empty()) return notes;
    for (const std::string_view text : split(cell, ';')) {
        const auto found = std::ranges::find(texts, trim(text));
        if (found != texts.end()) notes.set(static_cast<Note>(found - texts.begin()));
    }
    return notes;
}

std::string Notes::text() const {
    std::string joined;
    for (std::size_t note = 0; bits_ >> note != 0; ++note) {
        if (has(static_cast<Note>(note))) joined.append(joined.empty() ? "" : "; ").append(texts[note]);
    }
    return joined;
}
}  // namespace plasmob
