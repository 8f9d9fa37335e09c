#pragma once
#include <cstdint>

#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// Calls visit(kmer) for each K-mer without an unknown base, in order. The first base is in the highest bits.
template <unsigned K, class Visit>
void for_each_kmer(SequenceView bases, Visit&& visit) {
    static_assert(K > 0 && K < 32);
    constexpr std::uint64_t mask = (std::uint64_t{1} << (2 * K)) - 1;
    std::uint64_t kmer = 0;
    std::size_t run = 0;
    for (const Base base : bases) {
        kmer = kmer * 4 + base;
        run = base == unknown_base ? 0 : run + 1;
        if (run >= K) visit(kmer & mask);
    }
}

template <unsigned K>
constexpr std::uint64_t reverse_complement_kmer(std::uint64_t kmer) {
    kmer = __builtin_bswap64(~kmer);
    kmer = (kmer >> 4 & 0x0f0f0f0f0f0f0f0f) | (kmer & 0x0f0f0f0f0f0f0f0f) << 4;
    kmer = (kmer >> 2 & 0x3333333333333333) | (kmer & 0x3333333333333333) << 2;
    return kmer >> (64 - 2 * K);
}
}  // namespace plasmob
