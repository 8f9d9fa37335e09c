#pragma once
#include "plasmob/evidence/marker_profiles.hpp"
#include "plasmob/evidence/marker_search.hpp"
#include "plasmob/seq/covered_bases.hpp"

namespace plasmob {
/// No shorter piece of a distant marker scores enough.
inline constexpr std::size_t fewest_profile_codons = 100;

/// Whether a marker has room in an open frame, beside the parts of the sequence where a gene is known.
[[nodiscard]] inline bool needs_profile_search(Interval place, const CoveredBases& explained) {
    return explained.uncovered_in(place) + CoveredBases::block > 3 * fewest_profile_codons;
}

/// Finds the markers that are too distant for seeds, in the coding frames that are not explained: a vector
/// filter without gaps, and then alignment to the profiles that pass it.
[[nodiscard]] MarkerEvidence find_distant_markers(const MarkerProfiles& profiles,
                                                  const Translation& translation,
                                                  const CoveredBases& explained);
}  // namespace plasmob
