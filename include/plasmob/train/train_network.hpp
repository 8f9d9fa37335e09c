#pragma once
#include "plasmob/model/model_file.hpp"
#include "plasmob/train/sampler.hpp"
#include "plasmob/train/settings.hpp"

namespace plasmob {
/// Trains the PlasTrans network on fresh fragments of 100 to 400 bp of `sampler`'s two classes.
/// Throws UserError when a class has none.
[[nodiscard]] ModelWriter train_network(const Sampler& sampler, const TrainingSettings& settings,
                                        ThreadPool& pool);
}  // namespace plasmob
