#include "plasmob/train/pooled_convolution.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/pooled_convolution.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t width = PooledConvolution::tile_channels;
using Channels = hn::CappedTag<float, width>;

template <std::size_t Taps>
HWY_INLINE std::size_t row_of(const std::uint16_t* symbols, std::size_t tap) {
    return (symbols[tap] * Taps + tap) * width;
}

template <std::size_t Taps>
HWY_INLINE hn::Vec<Channels> activation(const float* table, const std::uint16_t* symbols) {
    auto sum = hn::LoadU(Channels(), table + row_of<Taps>(symbols, 0));
    for (std::size_t tap = 1; tap < Taps; ++tap)
        sum = hn::Add(sum, hn::LoadU(Channels(), table + row_of<Taps>(symbols, tap)));
    return sum;
}

template <std::size_t Taps>
void forward_with(const SymbolRuns& input, const float* HWY_RESTRICT table, float* HWY_RESTRICT averages) {
    const Channels tag;
    for (std::size_t lane = 0; lane < width; lane += hn::Lanes(tag)) {
        for (const auto& run : input.runs) {
            const std::uint16_t* symbols = &input.symbols[run.first];
            auto sum = hn::Zero(tag);
            for (std::size_t i = 0; i + Taps <= run.length; ++i) {
                sum = hn::Add(sum, hn::Max(activation<Taps>(table + lane, symbols + i), hn::Zero(tag)));
            }
            float* average = averages + run.window * width + lane;
            const auto share = hn::Div(sum, hn::Set(tag, static_cast<float>(input.places[run.window])));
            hn::StoreU(hn::Add(hn::LoadU(tag, average), share), tag, average);
        }
    }
}

template <std::size_t Taps>
void backward_with(const SymbolRuns& input, const float* HWY_RESTRICT table,
                   const float* HWY_RESTRICT incoming, float* HWY_RESTRICT gradient) {
    const Channels tag;
    for (std::size_t lane = 0; lane < width; lane += hn::Lanes(tag)) {
        for (const auto& run : input.runs) {
            const std::uint16_t* HWY_RESTRICT symbols = &input.symbols[run.first];
            const auto each_place = hn::Div(hn::LoadU(tag, incoming + run.window * width + lane),
                                            hn::Set(tag, static_cast<float>(input.places[run.window])));
            const std::size_t length = run.length;
            for (std::size_t i = 0; i + Taps <= length; ++i) {
                const auto active = hn::Gt(activation<Taps>(table + lane, symbols + i), hn::Zero(tag));
                const auto passed = hn::IfThenElseZero(active, each_place);
                std::size_t rows[Taps];
                for (std::size_t tap = 0; tap < Taps; ++tap)
                    rows[tap] = row_of<Taps>(symbols + i, tap) + lane;
                for (const std::size_t row : rows)
                    hn::StoreU(hn::Add(hn::LoadU(tag, gradient + row), passed), tag, gradient + row);
            }
        }
    }
}

void forward_tile(const SymbolRuns& input, std::size_t taps, const float* table, float* averages) {
    (taps == 1 ? forward_with<1> : forward_with<kernel_length>)(input, table, averages);
}

void backward_tile(const SymbolRuns& input, std::size_t taps, const float* table, const float* incoming,
                   float* gradient) {
    (taps == 1 ? backward_with<1> : backward_with<kernel_length>)(input, table, incoming, gradient);
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(forward_tile);
HWY_EXPORT(backward_tile);

void PooledConvolution::forward(const float* table, float* averages) const {
    pool->for_each(tiles, [&](std::size_t tile) {
        const std::size_t first = tile * tile_channels;
        HWY_DYNAMIC_DISPATCH(forward_tile)
        (*input, taps, table + first * symbols * taps, averages + first * input->places.size());
    });
}

void PooledConvolution::backward(const float* table, const float* averages_gradient,
                                 float* table_gradient) const {
    pool->for_each(tiles, [&](std::size_t tile) {
        const std::size_t first = tile * tile_channels;
        HWY_DYNAMIC_DISPATCH(backward_tile)
        (*input, taps, table + first * symbols * taps, averages_gradient + first * input->places.size(),
         table_gradient + first * symbols * taps);
    });
}
}  // namespace plasmob
#endif
