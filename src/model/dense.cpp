#include "plasmob/model/dense.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/dense.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Rows x Vectors sums stay in registers while the inputs go by.
template <std::size_t Rows, std::size_t Vectors>
void apply_to_rows(const DenseLayer& layer, const float* HWY_RESTRICT in, float* HWY_RESTRICT out) {
    const hn::CappedTag<float, dense_width_step / Vectors> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t inputs = layer.inputs();
    const std::size_t outputs = layer.outputs();
    for (std::size_t column = 0; column < outputs; column += Vectors * lanes) {
        hn::Vec<decltype(tag)> sums[Rows][Vectors];
        for (auto& row : sums) {
            for (std::size_t v = 0; v < Vectors; ++v)
                row[v] = hn::LoadU(tag, &layer.bias[column + v * lanes]);
        }
        const float* weights = &layer.weights[column];
        for (std::size_t input = 0; input < inputs; ++input, weights += outputs) {
            for (std::size_t row = 0; row < Rows; ++row) {
                const auto value = hn::Set(tag, in[row * inputs + input]);
                for (std::size_t v = 0; v < Vectors; ++v) {
                    sums[row][v] = hn::MulAdd(value, hn::LoadU(tag, weights + v * lanes), sums[row][v]);
                }
            }
        }
        for (std::size_t row = 0; row < Rows; ++row) {
            for (std::size_t v = 0; v < Vectors; ++v) {
                hn::StoreU(hn::Max(sums[row][v], hn::Zero(tag)), tag,
                           out + row * outputs + column + v * lanes);
            }
        }
    }
}

void apply_dense(const DenseLayer& layer, std::size_t rows, const float* in, float* out) {
    for (; rows >= 6; rows -= 6, in += 6 * layer.inputs(), out += 6 * layer.outputs())
        apply_to_rows<6, 2>(layer, in, out);
    for (; rows > 0; --rows, in += layer.inputs(), out += layer.outputs())
        apply_to_rows<1, 4>(layer, in, out);
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(apply_dense);

void apply_with_relu(const DenseLayer& layer, std::span<const float> in, std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(apply_dense)(layer, out.size() / layer.outputs(), in.data(), out.data());
}
}  // namespace plasmob
#endif
