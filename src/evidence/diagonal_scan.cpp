#include "plasmob/evidence/diagonal_scan.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/diagonal_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Each lane follows one diagonal. Scores count from -128, where a saturating sum stops by itself.
void scan(std::span<const std::uint8_t> symbols, const ScoreMatrix& matrix, std::uint8_t* best) {
    constexpr std::size_t vectors = 4;
    const hn::CappedTag<std::int8_t, diagonals_at_once / vectors> tag;
    const hn::RebindToUnsigned<decltype(tag)> scores_tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto zero = hn::Set(tag, -128);
    const ScoreMatrix own = matrix;
    for (std::size_t first = 0; first < own.length; first += vectors * lanes) {
        hn::Vec<decltype(tag)> sums[vectors];
        hn::Vec<decltype(tag)> highest[vectors];
        for (std::size_t v = 0; v < vectors; ++v) sums[v] = highest[v] = zero;
        std::size_t place = first;
        for (auto rest = symbols; !rest.empty(); place = 0) {
            const auto run = rest.first(std::min(rest.size(), own.length - place));
            rest = rest.subspan(run.size());
            for (const std::uint8_t symbol : run) {
                const std::int8_t* scores = own[symbol] + place++;
                for (std::size_t v = 0; v < vectors; ++v) {
                    sums[v] = hn::SaturatedAdd(sums[v], hn::LoadU(tag, scores + v * lanes));
                    highest[v] = hn::Max(highest[v], sums[v]);
                }
            }
        }
        for (std::size_t v = 0; v < vectors; ++v)
            hn::StoreU(hn::BitCast(scores_tag, hn::Xor(highest[v], zero)), scores_tag,
                       best + first + v * lanes);
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(scan);

void scan_diagonals(std::span<const std::uint8_t> symbols, const ScoreMatrix& matrix, std::uint8_t* best) {
    HWY_DYNAMIC_DISPATCH(scan)(symbols, matrix, best);
}
}  // namespace plasmob
#endif
