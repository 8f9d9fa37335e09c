#pragma once
#include <array>
#include <bit>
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
    kmer = std::byteswap(~kmer);
    kmer = (kmer >> 4 & 0x0f0f0f0f0f0f0f0f) | (kmer & 0x0f0f0f0f0f0f0f0f) << 4;
    kmer = (kmer >> 2 & 0x3333333333333333) | (kmer & 0x3333333333333333) << 2;
    return kmer >> (64 - 2 * K);
}

/// How many K-mers there are when each is one with its reverse complement; K is even.
template <unsigned K>
inline constexpr std::size_t canonical_count = ((1U << (2 * K)) + (1U << K)) / 2;

/// For each K-mer, the number below canonical_count<K> that it shares with its reverse complement.
template <unsigned K>
inline constexpr auto canonical_index = [] {
    std::array<std::uint16_t, 1U << (2 * K)> index{};
    std::uint16_t next = 0;
    for (std::size_t kmer = 0; kmer < index.size(); ++kmer) {
        const auto opposite = reverse_complement_kmer<K>(kmer);
        index[kmer] = opposite < kmer ? index[opposite] : next++;
    }
    return index;
}();
}  // namespace plasmob
