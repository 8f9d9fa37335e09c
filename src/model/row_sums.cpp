#include "plasmob/model/row_sums.hpp"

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
    const Bytes bytes;
    for (std::size_t column = 0; column < branch_channels; column += hn::Lanes(bytes)) {
        const std::uint8_t* tile =
            table + column / tile_columns * codon_count * symbol_bytes + column % tile_columns;
        for (const auto& run : input.runs) {
            // open[t] sums taps 0 to t of the place that began t codons ago: one address serves six loads.
            hn::Vec<Bytes> open[kernel_length];
            for (auto& sum : open) sum = hn::Zero(bytes);
            const auto advance = [&](std::size_t codon) HWY_ATTR {
                const std::uint8_t* rows = tile + codon * symbol_bytes;
                for (std::size_t tap = kernel_length - 1; tap > 0; --tap) {
                    open[tap] = hn::Add(open[tap - 1], hn::Load(bytes, rows + tap * tile_columns));
                }
                open[0] = hn::Load(bytes, rows);
            };
            const std::uint16_t* codons = &input.symbols[run.first];
            for (std::size_t i = 0; i < kernel_length - 1; ++i) advance(codons[i]);
            ByteSums total;
#pragma GCC unroll 4
            for (std::size_t i = kernel_length - 1; i < run.length; ++i) {
                advance(codons[i]);
                const auto activation = hn::BitCast(SignedBytes(), open[kernel_length - 1]);
                total.add(hn::BitCast(bytes, hn::Max(activation, hn::Zero(SignedBytes()))));
            }
            total.add_to(sums + run.window * stride, column);
        }
    }
}

void hexamer_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride) {
    // This table does not fit L1, so each cache line is used whole while it is there.
    constexpr std::size_t lanes = hn::MaxLanes(Bytes());
    constexpr std::size_t vectors = tile_columns / lanes;
    for (std::size_t column = 0; column < branch_channels; column += tile_columns) {
        const std::uint8_t* tile = table + column * hexamer_count;
        for (const auto& run : input.runs) {
            ByteSums totals[vectors];
            const std::uint16_t* hexamers = &input.symbols[run.first];
#pragma GCC unroll 4
            for (std::size_t i = 0; i < run.length; ++i) {
                const std::uint8_t* row = tile + hexamers[i] * tile_columns;
                for (std::size_t v = 0; v < vectors; ++v) totals[v].add(hn::Load(Bytes(), row + v * lanes));
            }
            for (std::size_t v = 0; v < vectors; ++v)
                totals[v].add_to(sums + run.window * stride, column + v * lanes);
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

void add_hexamer_sums(const std::uint8_t* table, const SymbolRuns& input, float* sums, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(hexamer_sums)(table, input, sums, stride);
}
}  // namespace plasmob
#endif
