#pragma once
#include <span>

#include "plasmob/train/examples.hpp"

namespace plasmob {
/// Fits a combiner to all the examples. Its default cut-offs are chosen, and its figures logged, on each
/// fold's examples as scored by a combiner fitted to the others. `groups` is groups_by_class().
[[nodiscard]] ModelWriter train_combiner(const CombinerRecipe& recipe, const CombinerExamples& examples,
                                         std::span<const unsigned> fold_of_group, const ClassScores& groups,
                                         const TrainingSettings& settings, ThreadPool& pool);
}  // namespace plasmob
