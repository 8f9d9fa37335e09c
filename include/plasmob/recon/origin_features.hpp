#pragma once
#include "plasmob/model/boosted_trees.hpp"
#include "plasmob/recon/isolate.hpp"

namespace plasmob {
/// A row for each contig, to tell whether it is plasmid DNA: its own scores, how it compares with the rest of
/// the isolate, and, as far as the draft has them, its depth and its place in the graph. Linear time.
[[nodiscard]] FeatureTable origin_features(const Draft& draft, const Isolate& isolate);
}  // namespace plasmob
