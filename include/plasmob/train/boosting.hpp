#pragma once
#include <cstdint>
#include <vector>

#include "plasmob/model/boosted_trees.hpp"

namespace plasmob {
struct BoostingExamples {
    FeatureTable features;
    /// From 0 for no to 1 for yes.
    std::vector<float> targets;
    std::vector<float> weights;

    void add(const FeatureTable& table, std::size_t row, float target, float weight) {
        features.append_row(table, row);
        targets.push_back(target);
        weights.push_back(weight);
    }
};

struct BoostingSettings {
    unsigned trees = 300;
    double learning_rate = 0.05;
    /// Added to the weight in each leaf, to shrink those of few examples.
    double ridge = 3;
    /// The shares of the examples that a tree sees, and of the features that a level may ask about.
    double example_share = 0.6;
    double feature_share = 0.3;
};

/// Newton boosting of the log loss. There must be an example.
[[nodiscard]] BoostedTrees fit_boosted_trees(const BoostingExamples& examples,
                                             const BoostingSettings& settings, std::uint64_t seed);
}  // namespace plasmob
