#pragma once
#include "plasmob/model/model_file.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// Takes one reference from each cluster of nearly identical labelled genes. Throws UserError if there are
/// none.
[[nodiscard]] ModelWriter train_markers(const LabelledSet& set);

/// Logs how well the search finds the labels of each plasmid without the references of its own group.
void check_markers(const LabelledSet& set, const MarkerIndex& index, ThreadPool& pool);
}  // namespace plasmob
