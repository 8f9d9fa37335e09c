#include "plasmob/genes/coding_score.hpp"

#include <algorithm>
#include <cstring>

#include "plasmob/genes/gene_model.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "genes/coding_score.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, SixFrames::spare>;

/// The sum of the byte that `value_of` gives for each codon.
template <class ValueOf>
HWY_INLINE std::size_t sum_over(std::span<const Codon> codons, ValueOf value_of) {
    const Bytes tag;
    const hn::Repartition<std::uint64_t, Bytes> wide;
    auto sums = hn::Zero(wide);
    for (std::size_t i = 0; i < codons.size(); i += hn::Lanes(tag)) {
        const auto inside = hn::FirstN(tag, std::min(codons.size() - i, hn::Lanes(tag)));
        sums = hn::Add(sums, hn::SumsOf8(hn::IfThenElseZero(inside, value_of(hn::LoadU(tag, &codons[i])))));
    }
    return hn::GetLane(hn::SumOfLanes(wide, sums));
}

HWY_INLINE std::size_t strong_bases(std::span<const Codon> codons) {
    // By a codon's last two bases, and by its first. That is 4 for an unknown codon, which so counts as one.
    alignas(16) static constexpr std::array<std::uint8_t, 16> in_pair = {0, 1, 1, 0, 1, 2, 2, 1,
                                                                         1, 2, 2, 1, 0, 1, 1, 0};
    const Bytes tag;
    return sum_over(codons, [&](hn::Vec<Bytes> some) HWY_ATTR {
        const auto counts = hn::LoadDup128(tag, in_pair.data());
        return hn::Add(hn::TableLookupBytes(counts, hn::And(some, hn::Set(tag, 15))),
                       hn::TableLookupBytes(counts, hn::ShiftRight<4>(some)));
    });
}

CodingScore score_codons(const GeneModel& model, std::span<const Codon> codons, double sequence_gc) {
    const bool has_gap = std::memchr(codons.data(), unknown_codon, codons.size()) != nullptr;
    const std::size_t unknown = has_gap ? std::ranges::count(codons, unknown_codon) : 0;
    const double gc = GeneModel::gc_for(strong_bases(codons) - unknown, codons.size() - unknown, sequence_gc);
    const std::uint8_t* scores = model.rough_scores(gc);
    const auto sum = static_cast<std::int64_t>(sum_over(codons, [&](hn::Vec<Bytes> some) HWY_ATTR {
        return look_up_in_64(Bytes(), scores, some, GeneModel::rough_zero);
    }));
    return {
        static_cast<float>(sum - GeneModel::rough_zero * std::ssize(codons)) * (1.0F / GeneModel::rough_unit),
        static_cast<float>(gc)};
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(score_codons);

CodingScore coding_of(std::span<const Codon> codons, double sequence_gc) {
    static const GeneModel& model = GeneModel::of(code_11);
    return HWY_DYNAMIC_DISPATCH(score_codons)(model, codons, sequence_gc);
}
}  // namespace plasmob
#endif
