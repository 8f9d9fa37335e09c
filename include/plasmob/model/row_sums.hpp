#pragma once
#include <cstddef>
#include <cstdint>

#include "plasmob/model/network_input.hpp"

/// The two convolutions of the network, with ReLU and the sum over places, on 8-bit tables. A table is
/// [tile][symbol][tap][column of the tile], so that one tile of the codon table stays in the L1 cache.
namespace plasmob {
inline constexpr std::size_t tile_columns = 64;

/// Where a table keeps a channel. Even and odd bytes are widened apart, and become the two halves of the
/// sums.
constexpr std::size_t table_place(std::size_t rows, std::size_t row, std::size_t channel) {
    const std::size_t column = 2 * channel % branch_channels + 2 * channel / branch_channels;
    return (column / tile_columns * rows + row) * tile_columns + column % tile_columns;
}

/// Both add branch_channels sums for window w to those at sums + w * stride. `table` is aligned to 64 bytes.
void add_codon_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride);
void add_hexamer_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride);
}  // namespace plasmob
