#include "plasmob/model/row_sums.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/row_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, tile_columns>;
using SignedBytes = hn::RebindToSigned<Bytes>;
using Pairs = hn::Repartition<std::uint16_t, Bytes>;

/// Sums up to 257 vectors of bytes without unpacking them. Pairs of bytes are added as 16-bit numbers and the
/// odd bytes alone as well; the difference leaves the even bytes.
class ByteSums {
public:
    HWY_INLINE ByteSums() : pairs_(hn::Zero(Pairs())), odd_(hn::Zero(Pairs())) {}

    HWY_INLINE void add(hn::Vec<Bytes> bytes) {
        const auto pairs = hn::BitCast(Pairs(), bytes);
        pairs_ = hn::Add(pairs_, pairs);
        odd_ = hn::Add(odd_, hn::ShiftRight<8>(pairs));
    }

    HWY_INLINE void add_to(float* sums, std::size_t column) const {
        add_widened(hn::Sub(pairs_, hn::ShiftLeft<8>(odd_)), sums + column / 2);
        add_widened(odd_, sums + (branch_channels + column) / 2);
    }

private:
    static HWY_INLINE void add_widened(hn::Vec<Pairs> values, float* sums) {
        const hn::Half<Pairs> half;
        const hn::Repartition<std::int32_t, Pairs> wide;
        const hn::Repartition<float, Pairs> real;
        for (const auto part : {hn::LowerHalf(half, values), hn::UpperHalf(half, values)}) {
            hn::StoreU(hn::Add(hn::LoadU(real, sums), hn::ConvertTo(real, hn::PromoteTo(wide, part))), real,
                       sums);
            sums += hn::Lanes(real);
        }
    }

    hn::Vec<Pairs> pairs_;
    hn::Vec<Pairs> odd_;
};

void codon_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride) {
    constexpr std::size_t symbol_bytes = kernel_length * tile_columns;
    constexpr std::size_t lanes = hn::MaxLanes(Bytes());
    constexpr std::size_t vectors = tile_columns / lanes;
    const Bytes bytes;
    for (std::size_t column = 0; column < branch_channels; column += tile_columns) {
        const std::uint8_t* tile = table + column * codon_count * kernel_length;
        for (const auto& run : input.runs) {
            const std::uint16_t* codons = &input.symbols[run.first];
            // The rows of the codons under the kernel, which stay in scalar registers as it moves on.
            const std::uint8_t* rows[kernel_length];
            for (std::size_t tap = 1; tap < kernel_length; ++tap)
                rows[tap] = tile + codons[tap - 1] * symbol_bytes;
            ByteSums totals[vectors];
#pragma GCC unroll 6
            for (std::size_t i = kernel_length - 1; i < run.length; ++i) {
                for (std::size_t tap = 1; tap < kernel_length; ++tap) rows[tap - 1] = rows[tap];
                rows[kernel_length - 1] = tile + codons[i] * symbol_bytes;
                for (std::size_t v = 0; v < vectors; ++v) {
                    auto sum = hn::Load(bytes, rows[0] + v * lanes);
                    for (std::size_t tap = 1; tap < kernel_length; ++tap)
                        sum = hn::Add(sum, hn::Load(bytes, rows[tap] + tap * tile_columns + v * lanes));
                    totals[v].add(hn::BitCast(
                        bytes, hn::Max(hn::BitCast(SignedBytes(), sum), hn::Zero(SignedBytes()))));
                }
            }
            for (std::size_t v = 0; v < vectors; ++v)
                totals[v].add_to(sums + run.window * stride, column + v * lanes);
        }
    }
}

void hexamer_sums(std::span<const std::uint16_t> table, const SymbolRuns& input, float* sums,
                  std::size_t stride) {
    const hn::CappedTag<std::int32_t, 16> wide;
    const hn::Rebind<std::uint16_t, decltype(wide)> narrow;
    const hn::Rebind<float, decltype(wide)> real;
    constexpr std::size_t lanes = hn::MaxLanes(wide);
    constexpr std::size_t vectors = std::min<std::size_t>(8, tile_columns / lanes);
    const std::size_t width = table.size() / hexamer_count;
    for (std::size_t column = 0; column < width; column += vectors * lanes) {
        for (const auto& run : input.runs) {
            hn::Vec<decltype(wide)> totals[vectors];
            for (auto& total : totals) total = hn::Zero(wide);
            for (const std::size_t hexamer : std::span(&input.symbols[run.first], run.length)) {
                const std::uint16_t* row = &table[hexamer * width + column];
                for (std::size_t v = 0; v < vectors; ++v)
                    totals[v] = hn::Add(totals[v], hn::PromoteTo(wide, hn::LoadU(narrow, row + v * lanes)));
            }
            float* out = sums + run.window * stride + column;
            for (std::size_t v = 0; v < vectors; ++v, out += lanes)
                hn::StoreU(hn::Add(hn::LoadU(real, out), hn::ConvertTo(real, totals[v])), real, out);
        }
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(codon_sums);
HWY_EXPORT(hexamer_sums);

void add_codon_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(codon_sums)(table, input, sums, stride);
}

void add_hexamer_sums(std::span<const std::uint16_t> table, const SymbolRuns& input, float* sums,
                      std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(hexamer_sums)(table, input, sums, stride);
}
}  // namespace plasmob
#endif
