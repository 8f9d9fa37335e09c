#include "plasmob/scoring/composition.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace plasmob {
namespace {
struct Tetramers {
    std::array<std::uint32_t, tetramer_count> strong_bases{};
    /// 1 for its own reverse complement.
    std::array<float, tetramer_count> strands{};
};

constexpr Tetramers all = [] {
    Tetramers made;
    for (unsigned kmer = 0; kmer < 256; ++kmer) {
        made.strong_bases[canonical_index<4>[kmer]] = std::popcount((kmer ^ kmer >> 1) & 0x55);
        ++made.strands[canonical_index<4>[kmer]];
    }
    return made;
}();
}  // namespace

Composition::Composition(const TetramerCounts& tetramers) {
    const auto total = static_cast<float>(std::max<std::size_t>(tetramers.total, 1));
    std::size_t strong_bases = 0;
    unsigned distinct = 0;
    for (std::size_t i = 0; i < tetramer_count; ++i) {
        strong_bases += std::size_t{tetramers.counts[i]} * all.strong_bases[i];
        distinct += tetramers.counts[i] > 0 ? 1 : 0;
    }
    distinct_tetramers = distinct;
    gc = static_cast<float>(strong_bases) / (4 * total);
    std::array<float, 5> expected_by_strong_bases{};
    for (unsigned strong = 0; strong <= 4; ++strong) {
        expected_by_strong_bases[strong] = total;
        for (unsigned i = 0; i < 4; ++i) expected_by_strong_bases[strong] *= (i < strong ? gc : 1 - gc) / 2;
    }
    std::array<float, tetramer_count> terms{};
    for (std::size_t i = 0; i < tetramer_count; ++i) terms[i] = expected_by_strong_bases[all.strong_bases[i]];
    for (std::size_t i = 0; i < tetramer_count; ++i) {
        const float expected = terms[i] * all.strands[i];
        const float excess = static_cast<float>(tetramers.counts[i]) - expected;
        // The addition keeps one sighting of a very rare 4-mer from counting for much.
        terms[i] = excess * excess / (expected + 0.1F);
    }
    structure = std::reduce(terms.begin(), terms.end()) / tetramer_count;
}
}  // namespace plasmob
