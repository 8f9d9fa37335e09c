#pragma once
#include <span>
#include <vector>

#include "plasmob/evidence/marker_index.hpp"
#include "plasmob/evidence/marker_profiles.hpp"

namespace plasmob {
/// A profile for each gene among `references`. It starts as the most central member; all are aligned to it,
/// it is estimated from those that fit, and so on for a few rounds.
[[nodiscard]] std::vector<BuiltProfile> build_profiles(std::span<const MarkerReference> references);
}  // namespace plasmob
