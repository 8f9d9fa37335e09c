#pragma once
#include "plasmob/evidence/marker_profiles.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// Logs how well the search finds the labels of each plasmid, without the references of its own group and
/// with the profiles that were built without its fold. Warns if many labels are contradicted.
void check_markers(const LabelledSet& set, const MarkerIndex& index,
                   std::span<const MarkerProfiles> fold_profiles, std::span<const unsigned> fold_of_group,
                   ThreadPool& pool);
}  // namespace plasmob
