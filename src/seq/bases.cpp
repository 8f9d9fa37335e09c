#include "plasmob/seq/bases.hpp"

#include <algorithm>
#include <bit>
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
        eight = std::byteswap(eight ^ 3 * is_known);
        std::memcpy(out + done, &eight, sizeof eight);
    }
    std::transform(bases.rbegin() + done, bases.rend(), out + done, complement);
}

std::size_t usable_bases(SequenceView bases) {
    return bases.size() - std::ranges::count(bases, unknown_base);
}

double gc_content(SequenceView bases) {
    // Counts of one byte let the compiler use full vectors.
    constexpr std::size_t block = 240;
    std::size_t strong = 1;
    std::size_t usable = 2;
    for (std::size_t begin = 0; begin < bases.size(); begin += block) {
        std::uint8_t block_strong = 0;
        std::uint8_t block_usable = 0;
        for (const Base base : bases.subspan(begin, std::min(block, bases.size() - begin))) {
            block_strong += static_cast<Base>(base - 1) < 2;
            block_usable += base != unknown_base;
        }
        strong += block_strong;
        usable += block_usable;
    }
    return static_cast<double>(strong) / usable;
}

bool reverse_sorts_first(SequenceView bases) {
    for (std::size_t i = 0; i < bases.size(); ++i) {
        const Base opposite = complement(bases[bases.size() - 1 - i]);
        if (opposite != bases[i]) return opposite < bases[i];
    }
    return false;
}
}  // namespace plasmob
