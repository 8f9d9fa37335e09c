#include "plasmob/scoring/composition.hpp"

#include <algorithm>
#include <bit>

namespace plasmob {
namespace {
struct Tetramer {
    unsigned strong_bases = 0;
    /// 1 for its own reverse complement.
    float strands = 0;
};

constexpr auto tetramers_by_index = [] {
    std::array<Tetramer, tetramer_count> all{};
    for (unsigned kmer = 0; kmer < 256; ++kmer) {
        all[canonical_index<4>[kmer]].strong_bases = std::popcount((kmer ^ kmer >> 1) & 0x55);
        ++all[canonical_index<4>[kmer]].strands;
    }
    return all;
}();
}  // namespace

Composition::Composition(const TetramerCounts& tetramers) {
    const auto total = static_cast<float>(std::max<std::size_t>(tetramers.total, 1));
    std::size_t strong_bases = 0;
    for (std::size_t i = 0; i < tetramer_count; ++i) {
        strong_bases += std::size_t{tetramers.counts[i]} * tetramers_by_index[i].strong_bases;
        distinct_tetramers += tetramers.counts[i] > 0 ? 1 : 0;
    }
    gc = static_cast<float>(strong_bases) / (4 * total);
    std::array<float, 5> expected_by_strong_bases{};
    for (unsigned strong = 0; strong <= 4; ++strong) {
        expected_by_strong_bases[strong] = total;
        for (unsigned i = 0; i < 4; ++i) expected_by_strong_bases[strong] *= (i < strong ? gc : 1 - gc) / 2;
    }
    for (std::size_t i = 0; i < tetramer_count; ++i) {
        const float expected =
            expected_by_strong_bases[tetramers_by_index[i].strong_bases] * tetramers_by_index[i].strands;
        const float excess = static_cast<float>(tetramers.counts[i]) - expected;
        // The addition keeps one sighting of a very rare 4-mer from counting for much.
        structure += excess * excess / ((expected + 0.1F) * tetramer_count);
    }
}

bool lacks_signal(const Observations& seen) {
    if (seen.homology.beyond_chance() || !seen.markers.hits.empty()) return false;
    const Composition composition(seen.mob.tetramers);
    const auto& tallies = seen.homology.tallies;
    return composition.structure < 2 || composition.distinct_tetramers <= 24 ||
           3 * tallies[Homology::distinct_words] < tallies[Homology::sampled_words];
}
}  // namespace plasmob
