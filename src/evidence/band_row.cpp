#include "plasmob/evidence/band_row.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/band_row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
using Scores = hn::CappedTag<std::int16_t, BandRow::spare>;
using Raised = hn::RebindToUnsigned<Scores>;

/// A deletion's score at each place is the best of those that open before it. Raised by the costs of
/// extending up to where they open, they compare alike everywhere, so that best is a running maximum.
class Deletions {
public:
    HWY_INLINE hn::Vec<Scores> after(hn::Vec<Scores> own, const std::int16_t* open,
                                     const std::int16_t* extend_sums) {
        const Scores tag;
        const Raised raised;
        const auto extending =
            hn::BitCast(raised, hn::Sub(hn::LoadU(tag, extend_sums), hn::Set(tag, extend_sums[-1])));
        const auto left =
            hn::Or(moved_up(own, 1), hn::IfThenElseZero(hn::FirstN(tag, 1), hn::Set(tag, last_own_)));
        const auto opened =
            hn::SaturatedSub(hn::BitCast(raised, left), hn::BitCast(raised, hn::LoadU(tag, open)));
        auto best = hn::Add(opened, extending);
#pragma GCC unroll 5
        for (std::size_t count = 1; count < hn::MaxLanes(tag); count *= 2)
            best = hn::Max(best, moved_up(best, count));
        const auto deleted =
            hn::BitCast(tag, hn::Sub(hn::Max(best, hn::Set(raised, last_deleted_)), extending));
        last_own_ = hn::ExtractLane(own, hn::MaxLanes(tag) - 1);
        last_deleted_ = hn::ExtractLane(deleted, hn::MaxLanes(tag) - 1);
        return deleted;
    }

private:
    std::int16_t last_own_ = 0;
    std::int16_t last_deleted_ = 0;
};

int fill_row(const BandRow& row) {
    const Scores tag;
    const hn::Rebind<std::int8_t, Scores> narrow;
    auto best = hn::Zero(tag);
    Deletions deletions;
    for (std::size_t k = 0; k < row.places; k += hn::Lanes(tag)) {
        const auto at = [&](const std::int16_t* values) HWY_ATTR { return hn::LoadU(tag, values + k); };
        const auto inside = hn::FirstN(tag, std::min(row.places - k, hn::Lanes(tag)));
        const auto shifted = hn::Sub(hn::Max(at(row.after_loss - 1), at(row.after_gain - 1)),
                                     hn::Set(tag, row.frameshift_cost));
        const auto paired = hn::Add(hn::Max(at(row.before - 1), shifted),
                                    hn::PromoteTo(tag, hn::LoadU(narrow, row.scores + k)));
        const auto gap = hn::Max(hn::Sub(at(row.before), at(row.insert_open)),
                                 hn::Sub(at(row.inserted_before), at(row.insert_extend)));
        const auto inserted =
            hn::IfThenElseZero(inside, hn::Max(hn::Sub(gap, hn::Set(tag, row.toll)), hn::Zero(tag)));
        const auto own = hn::IfThenElseZero(inside, hn::Max(paired, inserted));
        const auto deleted =
            hn::IfThenElseZero(inside, deletions.after(own, row.delete_open + k, row.delete_extend_sums + k));
        hn::StoreU(inserted, tag, row.inserted + k);
        hn::StoreU(deleted, tag, row.deleted + k);
        hn::StoreU(hn::Max(own, deleted), tag, row.any + k);
        best = hn::Max(best, own);
    }
    return hn::GetLane(hn::MaxOfLanes(tag, best));
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(fill_row);

int BandRow::fill() const {
    return HWY_DYNAMIC_DISPATCH(fill_row)(*this);
}
}  // namespace plasmob
#endif
