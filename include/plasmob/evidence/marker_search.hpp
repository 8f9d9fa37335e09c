#pragma once
#include "plasmob/evidence/marker_hit.hpp"
#include "plasmob/evidence/marker_index.hpp"

namespace plasmob {
/// How far a gap may shift a gene from its best match without gaps.
inline constexpr std::ptrdiff_t gap_room = 80;

/// An open frame of a translation.
struct FrameSpan {
    std::size_t frame = 0;
    Interval codons;
};

/// Adds the alignment of an open frame with a target, if the translation owns its middle.
void add_match(const Translation& translation, const FrameSpan& open_frame, const MarkerTarget& target,
               const Alignment& alignment, MarkerEvidence& evidence);

/// Finds the markers whose middle the translation owns: seeds, then extension without gaps, then alignment to
/// the best few references. References that stand for `left_out_group` alone are not used. `careful` is as
/// for SeedIndex::find().
[[nodiscard]] MarkerEvidence find_markers(const MarkerIndex& index, const Translation& translation,
                                          std::uint32_t left_out_group = no_group,
                                          const FrameParts* careful = nullptr);
}  // namespace plasmob
