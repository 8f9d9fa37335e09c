#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/model/model_file.hpp"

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

    TreeNode() = default;
    constexpr TreeNode(unsigned feature, unsigned level, std::optional<Leaf> left, std::optional<Leaf> right,
                       unsigned right_ahead)
        : bits_(feature | level << 7 | (left ? 1U : 0U) << 13 | (right ? 1U : 0U) << 14 |
                (left || right ? left.value_or(Leaf{}).classes | right.value_or(Leaf{}).classes << 8U
                               : right_ahead)
                    << 15) {}

    [[nodiscard]] constexpr unsigned feature() const { return bits_ & 127; }
    [[nodiscard]] constexpr unsigned level() const { return bits_ >> 7 & 63; }
    /// 0 for left and 1 for right.
    [[nodiscard]] constexpr unsigned side_of(const ForestRow& row) const {
        return (level() - row[feature()]) >> 31;
    }
    /// How many nodes on the child is; 0 for a leaf. Without a branch, which could not be predicted.
    [[nodiscard]] constexpr unsigned step(unsigned side) const {
        const unsigned leaves = bits_ >> 13 & 3;
        const unsigned far_mask = 0 - ((leaves - side) >> 31);
        return (~leaves >> side & 1) + (far_mask & ((bits_ >> 15) - 1));
    }
    [[nodiscard]] constexpr bool has_leaf(unsigned side) const { return (bits_ >> (13 + side) & 1) != 0; }
    [[nodiscard]] constexpr Leaf leaf(unsigned side) const {
        return {static_cast<std::uint8_t>(bits_ >> (15 + 8 * side))};
    }

private:
    std::uint32_t bits_ = 0;
};

/// The root first.
using Tree = std::vector<TreeNode>;

void add_forest(ModelWriter& model, std::string_view name, std::span<const Tree> trees);

/// A random forest in a model file. Thread-safe.
class Forest {
public:
    /// Reads and checks the whole forest. Throws UserError.
    Forest(ModelFile file, std::string_view name);

    /// Adds each row's votes to its element of `votes`.
    void vote(std::span<const ForestRow> rows, std::span<Votes> votes) const;
    [[nodiscard]] std::size_t votes_per_row() const { return roots_.size() * Leaf::votes; }

private:
    ModelFile file_;
    std::span<const TreeNode> nodes_;
    std::span<const std::uint32_t> roots_;
};
}  // namespace plasmob
