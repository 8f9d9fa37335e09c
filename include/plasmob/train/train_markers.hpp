#pragma once
#include "plasmob/evidence/marker_profiles.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// Throws UserError unless the set has labelled genes.
void require_genes(const LabelledSet& set);

/// Takes one reference from each cluster of nearly identical labelled genes, and builds a profile for each
/// family. Throws UserError if there are no genes.
[[nodiscard]] ModelWriter train_markers(const LabelledSet& set, ThreadPool& pool);

/// The profiles as they would be without the groups of one fold.
[[nodiscard]] MarkerProfiles profiles_without_fold(const LabelledSet& set,
                                                   std::span<const unsigned> fold_of_group, unsigned fold,
                                                   ThreadPool& pool);
}  // namespace plasmob
