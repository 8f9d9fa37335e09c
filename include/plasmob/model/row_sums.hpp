#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "plasmob/model/network_input.hpp"

/// The two convolutions of the network, with ReLU and the sum over places, as sums of table rows.
namespace plasmob {
/// The codon table is [tile][codon][tap][column of the tile], so that one tile stays in the L1 cache.
inline constexpr std::size_t tile_columns = 64;

/// Where that table keeps a channel. Even and odd bytes are widened apart, and become the two halves of the
/// sums.
constexpr std::size_t table_place(std::size_t rows, std::size_t row, std::size_t channel) {
    const std::size_t column = 2 * channel % branch_channels + 2 * channel / branch_channels;
    return (column / tile_columns * rows + row) * tile_columns + column % tile_columns;
}

/// Adds branch_channels sums for window w to those at sums + w * stride. `table` is aligned to 64 bytes.
void add_codon_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride);
/// The same for a table with one row for each canonical 6-mer, as wide as a multiple of tile_columns.
void add_hexamer_sums(std::span<const std::uint16_t> table, const SymbolRuns& input, float* sums,
                      std::size_t stride);
}  // namespace plasmob
