#include "plasmob/evidence/alignment.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "plasmob/base/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/alignment.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

// Smith-Waterman in Farrar's striped layout: each lane holds one stretch of the query. parasail has the same,
// but takes 8 ms to load, which is longer than a small job's whole work.
HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Scores = hn::CappedTag<std::int16_t, 32>;
constexpr std::size_t lanes = hn::MaxLanes(Scores());

/// Of scores that are not negative, and stay so.
HWY_INLINE hn::Vec<Scores> less(hn::Vec<Scores> scores, std::size_t cost) {
    const hn::RebindToUnsigned<Scores> tag;
    return hn::BitCast(Scores(), hn::SaturatedSub(hn::BitCast(tag, scores), hn::Set(tag, cost)));
}

/// The scores of one residue against the whole query, in striped order; made when it is first met.
class Profile {
public:
    Profile(std::string_view query, std::size_t stretch) : size_(stretch * lanes) {
        thread_local std::vector<std::int16_t> scratch;
        residues_ = room_in(scratch, (1 + made_.size()) * size_);
        for (std::size_t i = 0; i < size_; ++i) {
            const std::size_t place = i % lanes * stretch + i / lanes;
            residues_[i] = place < query.size() ? query[place] & 31 : past_end;
        }
    }

    const std::int16_t* of(char residue) {
        std::int16_t* const scores = residues_ + (1 + (residue & 31)) * size_;
        if (std::exchange(made_[residue & 31], true)) return scores;
        std::array<std::int16_t, past_end + 1> row{};
        std::ranges::copy(blosum62()[residue & 31], row.begin());
        for (std::size_t i = 0; i < size_; ++i) scores[i] = row[residues_[i]];
        return scores;
    }

private:
    /// Scores 0, and so never makes an alignment better.
    static constexpr std::int16_t past_end = 32;
    std::size_t size_;
    std::int16_t* residues_;
    std::array<bool, past_end> made_{};
};

void align(std::string_view query, std::string_view reference, Alignment* found) {
    const Scores tag;
    const std::size_t stretch = (query.size() + lanes - 1) / lanes;
    const std::size_t size = stretch * lanes;
    Profile profile(query, stretch);
    thread_local std::vector<std::int16_t> scratch;
    scratch.assign(3 * size, 0);
    std::int16_t* const column = scratch.data();
    std::int16_t* const reference_gaps = column + size;
    std::int16_t* const best_column = reference_gaps + size;
    // The gap along the query that enters each lane from those below. It is known only at a column's end, so
    // it is applied while the next column reads that one.
    auto entering = hn::Zero(tag);
    Alignment best;
    for (std::size_t place = 0; place < reference.size(); ++place) {
        const std::int16_t* const scores = profile.of(reference[place]);
        auto diagonal = moved_up(
            hn::Max(hn::LoadU(tag, column + size - lanes), less(entering, (stretch - 1) * gap_extension)), 1);
        auto query_gap = hn::Zero(tag);
        auto highest = hn::Zero(tag);
        for (std::size_t i = 0; i < size; i += lanes) {
            const auto before = hn::Max(hn::LoadU(tag, column + i), entering);
            const auto reference_gap = hn::Max(less(hn::LoadU(tag, reference_gaps + i), gap_extension),
                                               less(before, gap_open + gap_extension));
            const auto own = hn::Max(hn::Add(diagonal, hn::LoadU(tag, scores + i)), reference_gap);
            hn::StoreU(reference_gap, tag, reference_gaps + i);
            hn::StoreU(hn::Max(own, query_gap), tag, column + i);
            highest = hn::Max(highest, own);
            query_gap = hn::Max(less(query_gap, gap_extension), less(own, gap_open + gap_extension));
            entering = less(entering, gap_extension);
            diagonal = before;
        }
        entering = moved_up(query_gap, 1);
#pragma GCC unroll 5
        for (std::size_t count = 1; count < lanes; count *= 2)
            entering = hn::Max(entering, less(moved_up(entering, count), count * stretch * gap_extension));

        if (hn::AllFalse(tag, hn::Gt(highest, hn::Set(tag, best.score)))) continue;
        best.score = hn::GetLane(hn::MaxOfLanes(tag, highest));
        best.reference.end = place + 1;
        std::copy_n(column, size, best_column);
    }
    best.query.end = query.size();
    for (std::size_t i = 0; i < size; ++i) {
        if (best_column[i] == best.score)
            best.query.end = std::min(best.query.end, i % lanes * stretch + i / lanes + 1);
    }
    *found = best;
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(align);

namespace {
std::string_view part_of(std::string_view protein, Interval part) {
    return protein.substr(part.begin, part.length());
}

/// Both intervals begin at 0. Of equally good alignments, the one that ends first.
Alignment best_end(std::string_view query, std::string_view reference) {
    Alignment found;
    HWY_DYNAMIC_DISPATCH(align)(query, reference, &found);
    return found;
}
}  // namespace

Alignment find_end(std::string_view query, std::string_view reference, const Alignment& reach) {
    const Alignment found = best_end(part_of(query, reach.query), part_of(reference, reach.reference));
    return {found.score,
            {reach.query.begin, reach.query.begin + found.query.end},
            {reach.reference.begin, reach.reference.begin + found.reference.end}};
}

Alignment find_start(std::string_view query, std::string_view reference, Alignment alignment) {
    // The alignment ended first, so no other as good lies within these ends.
    const auto backwards = [](std::string_view protein) {
        return std::string(protein.rbegin(), protein.rend());
    };
    const Alignment back = best_end(backwards(part_of(query, alignment.query)),
                                    backwards(part_of(reference, alignment.reference)));
    alignment.query.begin = alignment.query.end - back.query.end;
    alignment.reference.begin = alignment.reference.end - back.reference.end;
    return alignment;
}

float identity_of(std::string_view query, std::string_view reference) {
    // Gotoh's algorithm from end to end. Below its score, each cell counts the best path's identical residues
    // and then its pairs, so no traceback is needed.
    constexpr std::int64_t identical = 1 << 16;
    constexpr std::int64_t point = identical << 16;
    constexpr std::int64_t impossible = INT64_MIN / 2;
    const auto gap = [](std::int64_t open, std::int64_t before) {
        return std::max(open, before - gap_open * point) - gap_extension * point;
    };
    std::vector<std::int64_t> cells(reference.size() + 1, impossible);
    std::vector<std::int64_t> query_gaps = cells;
    cells[0] = 0;
    for (const char residue : query) {
        const auto& scores = blosum62()[residue & 31];
        std::int64_t diagonal = std::exchange(cells[0], impossible);
        std::int64_t reference_gap = impossible;
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const char other = reference[i - 1];
            const std::int64_t paired =
                diagonal + scores[other & 31] * point + (other == residue ? identical : 0) + 1;
            diagonal = cells[i];
            query_gaps[i] = gap(query_gaps[i], diagonal);
            const std::int64_t own = std::max(paired, query_gaps[i]);
            cells[i] = std::max(own, reference_gap);
            reference_gap = gap(reference_gap, own);
        }
    }
    const auto counts = static_cast<std::uint32_t>(cells.back());
    return static_cast<float>(counts >> 16) /
           static_cast<float>(query.size() + reference.size() - counts % identical);
}
}  // namespace plasmob
#endif
