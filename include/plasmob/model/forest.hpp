#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/model/model_file.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
inline constexpr std::size_t forest_features = 128;
using ForestRow = std::array<std::uint8_t, forest_features>;
using Votes = std::array<std::uint32_t, 16>;

/// Two votes, of four bits each, for the same class or for two.
struct Leaf {
    static constexpr unsigned votes = 2;
    std::uint8_t classes = 0;

    /// The second vote goes to the second class if that has over a third of the first one's count.
    static Leaf of(const std::array<std::uint32_t, class_count>& counts);
    constexpr void vote(Votes& tally) const {
        ++tally[classes % 16];
        ++tally[classes / 16];
    }
};

/// A split in 32 bits, with those of its children that are leaves: accuracy keeps rising with the number of
/// leaves, so each must be cheap to ship and to keep in the cache. A row goes right if its `feature` is above
/// `level`. A child that is a split comes next, but for the right one of two, which is `right_ahead` nodes
/// on.
class TreeNode {
public:
    static constexpr unsigned feature_levels = 64;
    static constexpr std::size_t most_leaves = 1 << 17;

    /// Where each field starts, after the feature. The last holds `right_ahead` or the two leaves.
    static constexpr int level_bit = 7;
    static constexpr int is_leaf_bit = 13;
    static constexpr int children_bit = 15;

    TreeNode() = default;
    constexpr TreeNode(unsigned feature, unsigned level, std::optional<Leaf> left, std::optional<Leaf> right,
                       unsigned right_ahead)
        : bits_(feature | level << level_bit | ((left ? 1U : 0U) | (right ? 2U : 0U)) << is_leaf_bit |
                (left || right ? left.value_or(Leaf{}).classes | right.value_or(Leaf{}).classes << 8U
                               : right_ahead)
                    << children_bit) {}

    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
    [[nodiscard]] constexpr unsigned feature() const { return bits_ % forest_features; }
    [[nodiscard]] constexpr unsigned level() const { return (bits_ >> level_bit) % feature_levels; }
    /// 0 for left and 1 for right.
    [[nodiscard]] constexpr unsigned side_of(const ForestRow& row) const {
        return row[feature()] > level() ? 1 : 0;
    }
    /// How many nodes on the child is; 0 for a leaf.
    [[nodiscard]] constexpr unsigned step(unsigned side) const {
        if (has_leaf(side)) return 0;
        return side == 1 && !has_leaf(0) ? bits_ >> children_bit : 1;
    }
    [[nodiscard]] constexpr bool has_leaf(unsigned side) const {
        return (bits_ >> (is_leaf_bit + side) & 1) != 0;
    }
    [[nodiscard]] constexpr Leaf leaf(unsigned side) const {
        return {static_cast<std::uint8_t>(bits_ >> (children_bit + 8 * side))};
    }

private:
    std::uint32_t bits_ = 0;
};

/// The root first.
using Tree = std::vector<TreeNode>;

void add_forest(ModelWriter& model, std::string_view name, std::span<const Tree> trees);

/// The first levels of a tree, filled out to a complete one in breadth-first order. So few splits are quicker
/// to apply all to a vector of rows than to follow row by row.
struct TreeTop {
    static constexpr std::size_t exits = 64;
    /// Of the whole tree.
    Interval nodes;
    std::array<TreeNode, exits - 1> splits;
    /// The node that each way through leads to.
    std::array<std::uint32_t, exits> next_nodes;
};

/// A random forest in a model file. Thread-safe.
class Forest {
public:
    /// Of its trees, only the first `most_trees` are read. Throws UserError.
    Forest(ModelFile file, std::string_view name, std::size_t most_trees = SIZE_MAX);

    /// Adds each row's votes to its element of `votes`. Throws UserError on meeting a branch that leads
    /// nowhere.
    void vote(std::span<const ForestRow> rows, std::span<Votes> votes) const;
    [[nodiscard]] std::size_t votes_per_row() const { return tops_.size() * Leaf::votes; }

private:
    ModelFile file_;
    std::span<const TreeNode> nodes_;
    std::vector<TreeTop> tops_;
};
}  // namespace plasmob
