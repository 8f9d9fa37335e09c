#include "plasmob/train/boosting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "plasmob/base/random.hpp"

namespace plasmob {
namespace {
constexpr std::size_t most_bins = 32;

/// A feature cut at its quantiles. An example's bin is the number of thresholds that it is above.
struct BinnedFeature {
    /// The first parts NaN from all numbers.
    std::vector<float> thresholds = {std::numeric_limits<float>::lowest()};
    std::vector<std::uint8_t> bins;

    BinnedFeature(const FeatureTable& table, std::size_t column) {
        std::vector<float> sorted;
        for (std::size_t row = 0; row < table.rows(); ++row) {
            if (!std::isnan(table[row][column])) sorted.push_back(table[row][column]);
        }
        std::ranges::sort(sorted);
        for (std::size_t cut = 1; cut + 1 < most_bins && !sorted.empty(); ++cut) {
            const float value = sorted[cut * sorted.size() / (most_bins - 1)];
            if (value > thresholds.back()) thresholds.push_back(value);
        }
        for (std::size_t row = 0; row < table.rows(); ++row) {
            const float value = table[row][column];
            bins.push_back(std::ranges::partition_point(thresholds, [&](float cut) { return value > cut; }) -
                           thresholds.begin());
        }
    }
};

/// Of the loss, summed over examples.
struct Derivatives {
    double first = 0;
    double second = 0;

    void add(Derivatives other) {
        first += other.first;
        second += other.second;
    }
    [[nodiscard]] double gain(double ridge) const { return first * first / (second + ridge); }
};

struct Example {
    std::size_t row;
    Derivatives derivatives;
};

struct Split {
    double gain = -1;
    std::uint32_t feature = 0;
    std::size_t threshold = 0;
};

Split best_split(std::span<const BinnedFeature> features, std::uint32_t feature,
                 std::span<const Example> examples, std::span<const std::uint8_t> leaf_of_row,
                 std::size_t leaves, double ridge) {
    const BinnedFeature& binned = features[feature];
    std::vector<std::array<Derivatives, most_bins>> sums(leaves);
    for (const auto& [row, derivatives] : examples) sums[leaf_of_row[row]][binned.bins[row]].add(derivatives);
    for (auto& of_leaf : sums) {
        for (std::size_t bin = 1; bin < most_bins; ++bin) of_leaf[bin].add(of_leaf[bin - 1]);
    }
    Split best;
    for (std::size_t threshold = 0; threshold < binned.thresholds.size(); ++threshold) {
        double gain = 0;
        for (const auto& of_leaf : sums) {
            const Derivatives below = of_leaf[threshold];
            const Derivatives above{of_leaf.back().first - below.first, of_leaf.back().second - below.second};
            gain += below.gain(ridge) + above.gain(ridge);
        }
        if (gain > best.gain) best = {gain, feature, threshold};
    }
    return best;
}

/// `leaf_of_row` starts as zeros, and ends with the leaf of every row, be it among the examples or not.
SymmetricTree grow(std::span<const BinnedFeature> features, std::span<const Example> examples,
                   std::span<std::uint8_t> leaf_of_row, const BoostingSettings& settings, Random& random) {
    SymmetricTree tree;
    for (std::size_t level = 0; level < SymmetricTree::levels; ++level) {
        Split best;
        for (std::uint32_t feature = 0; feature < features.size(); ++feature) {
            if (random.unit() >= settings.feature_share) continue;
            const Split split =
                best_split(features, feature, examples, leaf_of_row, std::size_t{1} << level, settings.ridge);
            if (split.gain > best.gain) best = split;
        }
        const BinnedFeature& chosen = features[best.feature];
        tree.features[level] = best.feature;
        tree.thresholds[level] = chosen.thresholds[best.threshold];
        for (std::size_t row = 0; row < leaf_of_row.size(); ++row)
            leaf_of_row[row] |= (chosen.bins[row] > best.threshold ? 1U : 0U) << level;
    }
    std::array<Derivatives, 1 << SymmetricTree::levels> sums{};
    for (const auto& [row, derivatives] : examples) sums[leaf_of_row[row]].add(derivatives);
    for (std::size_t leaf = 0; leaf < sums.size(); ++leaf)
        tree.leaves[leaf] = -settings.learning_rate * sums[leaf].first / (sums[leaf].second + settings.ridge);
    return tree;
}
}  // namespace

BoostedTrees fit_boosted_trees(const BoostingExamples& examples, const BoostingSettings& settings,
                               std::uint64_t seed) {
    const FeatureTable& table = examples.features;
    std::vector<BinnedFeature> features;
    for (std::size_t column = 0; column < table.names().size(); ++column)
        features.emplace_back(table, column);

    Random random(seed);
    std::vector<float> log_odds(table.rows());
    std::vector<SymmetricTree> trees;
    while (trees.size() < settings.trees) {
        std::vector<Example> drawn;
        for (std::size_t row = 0; row < table.rows(); ++row) {
            if (random.unit() >= settings.example_share) continue;
            const double chance = 1 / (1 + std::exp(-log_odds[row]));
            const double weight = examples.weights[row];
            drawn.push_back(
                {row, {weight * (chance - examples.targets[row]), weight * chance * (1 - chance)}});
        }
        std::vector<std::uint8_t> leaf_of_row(table.rows());
        trees.push_back(grow(features, drawn, leaf_of_row, settings, random));
        for (std::size_t row = 0; row < table.rows(); ++row)
            log_odds[row] += trees.back().leaves[leaf_of_row[row]];
    }
    return {table.names(), std::move(trees)};
}
}  // namespace plasmob
