#include "plasmob/seq/bases.hpp"

#include <algorithm>
#include <cstring>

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

void reverse_complement(SequenceView bases, std::span<Base> reversed) {
    Base* const out = reversed.data();
    std::size_t done = 0;
    for (std::uint64_t eight = 0; done + sizeof eight <= bases.size(); done += sizeof eight) {
        std::memcpy(&eight, &bases[bases.size() - done - sizeof eight], sizeof eight);
        const std::uint64_t is_known = ~eight / unknown_base & 0x0101010101010101;
        eight = __builtin_bswap64(eight ^ 3 * is_known);
        std::memcpy(out + done, &eight, sizeof eight);
    }
    std::transform(bases.rbegin() + done, bases.rend(), out + done, complement);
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
