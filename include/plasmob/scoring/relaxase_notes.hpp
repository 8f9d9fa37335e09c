#pragma once
#include <optional>
#include <span>

#include "plasmob/scoring/combiner.hpp"

namespace plasmob {
/// The classes of the combiner that tells whether indels have broken a plasmid's open frames.
inline constexpr std::array<std::string_view, 2> frame_class_names = {"intact", "broken"};

/// What is unusual about the first relaxase of `hits`, which are most confident first.
[[nodiscard]] Notes notes_on_relaxase(std::span<const MarkerHit> hits);

/// Why a sequence in which no relaxase was found could still have one. A fragment's gaps count too, since it
/// may be part of a whole bin.
[[nodiscard]] Notes reasons_to_doubt_absence(SequenceView bases, bool complete, const Observations& seen,
                                             const std::optional<Combiner>& frame_check);
}  // namespace plasmob
