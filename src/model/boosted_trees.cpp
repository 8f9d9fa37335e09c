#include "plasmob/model/boosted_trees.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob {
void FeatureTable::add(std::initializer_list<NamedValue> features) {
    for (const auto& [name, value] : features) {
        if (rows_ == 0) names_.push_back(name);
        values_.push_back(static_cast<float>(value));
    }
}

void FeatureTable::append_row(const FeatureTable& other, std::size_t row) {
    if (rows_++ == 0) names_ = other.names_;
    values_.append_range(other[row]);
}

BoostedTrees::BoostedTrees(std::span<const std::string_view> features, std::vector<SymmetricTree> trees)
    : features_(features.begin(), features.end()), trees_(std::move(trees)) {}

BoostedTrees::BoostedTrees(const ModelFile& file, const std::string& name) {
    for (const std::string_view feature : split(file.text(name + "-features"), ','))
        features_.emplace_back(feature);
    const auto trees = file.array<SymmetricTree>(name);
    trees_.assign(trees.begin(), trees.end());
    for (const SymmetricTree& tree : trees_) {
        file.require(std::ranges::max(tree.features) < features_.size(), "a tree asks for no feature");
        file.require(std::ranges::all_of(tree.leaves, [](float leaf) { return std::isfinite(leaf); }),
                     "a leaf is no number");
    }
}

void BoostedTrees::add_to(ModelWriter& file, const std::string& name) const {
    file.set(name + "-features", joined(features_, ","));
    file.add(name, trees_);
}

std::vector<float> BoostedTrees::probabilities(const FeatureTable& table) const {
    if (table.rows() == 0) return {};
    std::vector<std::size_t> columns;
    for (const std::string& feature : features_) {
        columns.push_back(std::ranges::find(table.names(), feature) - table.names().begin());
        if (columns.back() == table.names().size()) {
            throw UserError(
                fmt::format("a model asks for the feature {}, which this plasmob lacks; train it again",
                            excerpt(feature)));
        }
    }
    std::vector<float> result(table.rows());
    for (std::size_t row = 0; row < result.size(); ++row) {
        const auto values = table[row];
        float log_odds = 0;
        for (const SymmetricTree& tree : trees_) {
            std::size_t leaf = 0;
            for (std::size_t level = 0; level < SymmetricTree::levels; ++level)
                leaf |= std::size_t{values[columns[tree.features[level]]] > tree.thresholds[level]} << level;
            log_odds += tree.leaves[leaf];
        }
        result[row] = 1 / (1 + std::exp(-log_odds));
    }
    return result;
}
}  // namespace plasmob
