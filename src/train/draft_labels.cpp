#include "plasmob/train/draft_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "plasmob/base/text.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
using Place = ContigLabel::Place;

Place place_named(std::string_view name, const LineReader& source) {
    if (is_any_of(name, {"plasmid"})) return Place::plasmid;
    if (is_any_of(name, {"both"})) return Place::both;
    if (is_any_of(name, {"chromosome", "virus", "eukaryote"})) return Place::elsewhere;
    if (is_any_of(name, {"unknown"}) || is_missing(name)) return Place::unknown;
    source.fail(fmt::format("the origin {} is not plasmid, chromosome, both, virus, eukaryote or unknown",
                            excerpt(name)));
}

/// The bases that a found plasmid, by its number, shares with a true one.
using Overlaps = std::map<std::pair<std::size_t, std::string_view>, std::size_t>;

std::size_t bases_matched(Overlaps overlaps) {
    std::size_t matched = 0;
    while (!overlaps.empty()) {
        const auto best = *std::ranges::max_element(overlaps, {}, &Overlaps::value_type::second);
        matched += best.second;
        std::erase_if(overlaps, [&](const auto& other) {
            return other.first.first == best.first.first || other.first.second == best.first.second;
        });
    }
    return matched;
}
}  // namespace

DraftLabels read_draft_labels(std::span<const std::string> paths) {
    DraftLabels labels;
    for (const std::string& path : paths) {
        TableReader table{LineReader(path)};
        table.read_header({"isolate", "contig", "origin", "plasmids"});
        const auto cell = [&](std::string_view name) { return table.row()[table.column(name).value()]; };
        while (table.next()) {
            const ContigLabel label{place_named(cell("origin"), table.source()),
                                    NameSet(is_missing(cell("plasmids")) ? "" : cell("plasmids"))};
            if (!labels[std::string(cell("isolate"))].emplace(cell("contig"), label).second)
                table.source().fail(fmt::format("contig {} is listed twice", excerpt(cell("contig"))));
        }
    }
    return labels;
}

void ReconFigures::add(const Draft& draft, std::span<const ContigLabel> labels,
                       std::span<const Plasmid> found) {
    const auto counted_bases = [&](ContigNumber contig) {
        const std::size_t length = draft.contigs[contig].bases.size();
        return length >= 1000 && labels[contig].place != Place::unknown ? length : 0;
    };
    std::set<ContigNumber> in_plasmids;
    Overlaps overlaps;
    std::size_t found_bases = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const auto* contigs : {&found[i].contigs, &found[i].repeats}) {
            for (const ContigNumber contig : *contigs) {
                in_plasmids.insert(contig);
                found_bases += counted_bases(contig);
                for (const std::string& name : labels[contig].plasmids.names())
                    overlaps[{i, name}] += counted_bases(contig);
            }
        }
    }
    std::size_t true_bases = 0;
    for (ContigNumber contig = 0; contig < labels.size(); ++contig) {
        true_bases += counted_bases(contig) * labels[contig].plasmids.names().size();
        if (counted_bases(contig) == 0 || labels[contig].place == Place::both) continue;
        const bool is_plasmid = labels[contig].place == Place::plasmid;
        right_ += is_plasmid && in_plasmids.contains(contig) ? 1 : 0;
        wrong_ += is_plasmid != in_plasmids.contains(contig) ? 1 : 0;
    }
    if (true_bases == 0) return;
    bin_f1_sum_ += 2.0 * bases_matched(std::move(overlaps)) / (found_bases + true_bases);
    ++isolates_;
}
}  // namespace plasmob
