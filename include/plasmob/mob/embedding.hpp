#pragma once
#include <array>
#include <cstdint>
#include <span>

#include "plasmob/model/dense.hpp"
#include "plasmob/model/forest.hpp"
#include "plasmob/seq/kmers.hpp"

namespace plasmob {
inline constexpr std::size_t tetramer_count = canonical_count<4>;
inline constexpr std::size_t embedding_dimensions = 100;

struct TetramerCounts {
    std::array<std::uint32_t, tetramer_count> counts{};
    std::size_t total = 0;

    TetramerCounts() = default;
    explicit TetramerCounts(SequenceView bases);
    void merge(const TetramerCounts& other);
};

/// So many windows stay in the nearest cache.
inline constexpr std::size_t embedded_at_once = 12;

/// Turns 4-mer counts into the mean vector of both strands, in the forests' levels. `vectors` has a row
/// for each canonical 4-mer, already scaled to those levels. No element of `counts` is empty.
void embed(const DenseLayer& vectors, std::span<const TetramerCounts> counts, std::span<ForestRow> rows);
}  // namespace plasmob
