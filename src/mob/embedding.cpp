#include "plasmob/mob/embedding.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mob/embedding.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// TTTT, which is otherwise counted as AAAA.
constexpr std::uint8_t unknown_tetramer = 255;

constexpr auto lesser_strand_of = [] {
    std::array<std::uint8_t, tetramer_count> kmers{};
    for (unsigned kmer = 256; kmer-- > 0;) kmers[canonical_index<4>[kmer]] = kmer;
    return kmers;
}();

/// Writes the lesser of each 4-mer and its reverse complement, for a whole vector of places.
HWY_INLINE void write_tetramers(const Base* bases, std::uint8_t* out) {
    const hn::ScalableTag<std::uint8_t> tag;
    auto forward = hn::Zero(tag);
    auto backward = hn::Zero(tag);
    auto any = hn::Zero(tag);
    for (std::size_t i = 0; i < 4; ++i) {
        forward = hn::Or(hn::ShiftLeft<2>(forward), hn::LoadU(tag, bases + i));
        backward = hn::Or(hn::ShiftLeft<2>(backward), hn::LoadU(tag, bases + 3 - i));
        any = hn::Or(any, hn::LoadU(tag, bases + i));
    }
    hn::StoreU(hn::IfThenElse(hn::TestBit(any, hn::Set(tag, unknown_base)), hn::Set(tag, unknown_tetramer),
                              hn::Min(forward, hn::Not(backward))),
               tag, out);
}

void count_tetramers(SequenceView bases, TetramerCounts& result) {
    constexpr std::size_t block = 512;
    const std::size_t lanes = hn::Lanes(hn::ScalableTag<std::uint8_t>());
    const std::size_t places = bases.size() - std::min<std::size_t>(bases.size(), 3);
    std::array<std::uint32_t, 256> counts{};
    for (std::size_t first = 0; first < places; first += block) {
        const std::size_t count = std::min(block, places - first);
        std::array<std::uint8_t, block> tetramers;
        if (count < lanes) {
            std::array<Base, HWY_MAX_BYTES + 3> padded{};
            std::copy_n(&bases[first], count + 3, padded.begin());
            write_tetramers(padded.data(), tetramers.data());
        } else {
            for (std::size_t next = 0; next < count; next += lanes) {
                const std::size_t i = std::min(next, count - lanes);
                write_tetramers(&bases[first + i], &tetramers[i]);
            }
        }
#pragma GCC unroll 4
        for (std::size_t i = 0; i < count; ++i) ++counts[tetramers[i]];
    }
    for (std::size_t i = 0; i < tetramer_count; ++i) result.counts[i] = counts[lesser_strand_of[i]];
    result.total = places - counts[unknown_tetramer];
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(count_tetramers);

TetramerCounts::TetramerCounts(SequenceView bases) {
    HWY_DYNAMIC_DISPATCH(count_tetramers)(bases, *this);
}

void TetramerCounts::merge(const TetramerCounts& other) {
    for (std::size_t i = 0; i < tetramer_count; ++i) counts[i] += other.counts[i];
    total += other.total;
}

void embed(const DenseLayer& vectors, std::span<const TetramerCounts> counts, std::span<ForestRow> rows) {
    constexpr std::size_t block = embedded_at_once;
    std::array<float, block * tetramer_count> shares;
    std::array<float, block * forest_features> means;
    for (std::size_t first = 0; first < counts.size(); first += block) {
        const std::size_t windows = std::min(block, counts.size() - first);
        float* share = shares.data();
        for (const TetramerCounts& window : counts.subspan(first, windows)) {
            const float each = 1.0F / static_cast<float>(window.total);
            for (const std::uint32_t count : window.counts)
                *share++ = static_cast<float>(static_cast<int>(count)) * each;
        }
        apply_with_relu(vectors, shares, std::span(means).first(windows * forest_features));
        const float* mean = means.data();
        for (ForestRow& row : rows.subspan(first, windows)) {
            for (auto& level : row)
                level = static_cast<int>(std::min<float>(*mean++, TreeNode::feature_levels - 1));
        }
    }
}
}  // namespace plasmob
#endif
