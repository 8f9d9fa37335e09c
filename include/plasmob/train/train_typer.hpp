#pragma once
#include "plasmob/model/model_file.hpp"
#include "plasmob/train/sampler.hpp"
#include "plasmob/train/settings.hpp"

namespace plasmob {
/// Trains MOBFinder's 4-mer vectors and its four forests on `sampler`'s eleven classes. A class without
/// plasmids is never called. Throws UserError when no plasmid is long enough for a forest.
[[nodiscard]] ModelWriter train_typer(const Sampler& sampler, const TrainingSettings& settings,
                                      ThreadPool& pool);
}  // namespace plasmob
