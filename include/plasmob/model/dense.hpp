#pragma once
#include <cstddef>
#include <span>

namespace plasmob {
/// The outputs of a dense layer are a multiple of this, so that they fill whole vectors on every target.
inline constexpr std::size_t dense_width_step = 32;

struct DenseLayer {
    /// A row of outputs for each input.
    std::span<const float> weights;
    std::span<const float> bias;

    [[nodiscard]] std::size_t outputs() const { return bias.size(); }
    [[nodiscard]] std::size_t inputs() const { return weights.size() / bias.size(); }
};

/// out = max(in x weights + bias, 0) for each row of `in`. A row's result does not depend on the other rows.
void apply_with_relu(const DenseLayer& layer, std::span<const float> in, std::span<float> out);
}  // namespace plasmob
