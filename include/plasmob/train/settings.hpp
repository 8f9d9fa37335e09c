#pragma once
#include <cstdint>

namespace plasmob {
/// The defaults are those of the shipped models, but for the sizes of the word tables.
struct TrainingSettings {
    std::uint64_t seed = 1;
    /// For each class. The network sees every fragment once.
    unsigned network_fragments = 1'000'000;
    /// For each class and length band.
    unsigned forest_fragments = 20'000;
    unsigned trees = 64;
    unsigned leaves = 24'000;
    /// For each combiner.
    unsigned combiner_fragments = 320'000;
    unsigned folds = 3;
    /// The most that the tables of plasmid words and of other words may take; 0 for no limit.
    unsigned word_megabytes = 0;
    unsigned chromosome_megabytes = 0;
};
}  // namespace plasmob
