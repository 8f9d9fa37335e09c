#pragma once
#include <cstdint>

namespace plasmob {
/// The defaults are those of the shipped models.
struct TrainingSettings {
    std::uint64_t seed = 1;
    /// For each class. The network sees every fragment once.
    unsigned network_fragments = 1'000'000;
    /// For each class and length band.
    unsigned forest_fragments = 20'000;
    unsigned trees = 64;
    unsigned leaves = 24'000;
    /// For each combiner.
    unsigned combiner_fragments = 160'000;
    unsigned folds = 3;
};
}  // namespace plasmob
