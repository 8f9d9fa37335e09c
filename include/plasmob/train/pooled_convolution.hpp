#pragma once
#include <cstddef>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/model/network_input.hpp"

namespace plasmob {
/// Convolution over one-hot input, ReLU and global average in one step, with its gradient. Nothing is kept
/// for each place, which is what makes training on a CPU practical.
///
/// Channels are in tiles that fit the L1 cache and that threads take one each. Tables and their gradients are
/// [tile][symbol][tap][channel of the tile]; averages and their gradients [tile][window][channel of the
/// tile].
struct PooledConvolution {
    static constexpr std::size_t tile_channels = 8;
    static constexpr std::size_t tiles = branch_channels / tile_channels;

    const SymbolRuns* input;
    std::size_t symbols;
    /// kernel_length, or 1.
    std::size_t taps;
    ThreadPool* pool;

    /// Adds to `averages`.
    void forward(const float* table, float* averages) const;
    /// Adds to `table_gradient`.
    void backward(const float* table, const float* averages_gradient, float* table_gradient) const;
};
}  // namespace plasmob
