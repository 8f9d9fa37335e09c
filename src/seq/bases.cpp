#include "plasmob/seq/bases.hpp"

#include <algorithm>

namespace plasmob {
Sequence encode(std::string_view letters) {
    Sequence bases(letters.size());
    std::ranges::transform(letters, bases.begin(), encode_base);
    return bases;
}

std::string decode(SequenceView bases) {
    std::string letters(bases.size(), 'N');
    std::ranges::transform(bases, letters.begin(), [](Base base) { return "ACGTN"[base]; });
    return letters;
}

void reverse_complement(SequenceView bases, Sequence& reversed) {
    reversed.resize(bases.size());
    std::transform(bases.rbegin(), bases.rend(), reversed.begin(), complement);
}

std::size_t usable_bases(SequenceView bases) {
    return bases.size() - std::ranges::count(bases, unknown_base);
}

bool reverse_sorts_first(SequenceView bases) {
    for (std::size_t i = 0; i < bases.size(); ++i) {
        const Base opposite = complement(bases[bases.size() - 1 - i]);
        if (opposite != bases[i]) return opposite < bases[i];
    }
    return false;
}
}  // namespace plasmob
