#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
inline constexpr std::size_t forest_features = 128;
using ForestRow = std::array<std::uint8_t, forest_features>;
/// Each tree gives leaf_votes votes, shared among the classes.
using Votes = std::array<std::uint32_t, 16>;

/// A node in 32 bits, so that a whole tree fits the L1 cache and a forest is small enough to ship.
class TreeNode {
public:
    static constexpr unsigned feature_levels = 64;
    static constexpr unsigned leaf_votes = 63;
    static constexpr unsigned leaf_classes = 3;
    static constexpr std::size_t most_nodes = 1 << 18;

    TreeNode() = default;
    /// Rows whose `feature` is at most `level` go `ahead` nodes on; the others one further.
    static constexpr TreeNode split(unsigned feature, unsigned level, unsigned ahead) {
        return TreeNode(feature | level << 7 | ahead << 13);
    }
    /// Shares the votes among the leaf_classes commonest classes.
    static TreeNode leaf(const std::array<std::uint32_t, class_count>& counts);

    [[nodiscard]] constexpr bool is_leaf() const { return bits_ >> 31 != 0; }
    [[nodiscard]] constexpr unsigned ahead() const { return bits_ >> 13; }
    [[nodiscard]] constexpr unsigned step_for(const ForestRow& row) const {
        return ahead() + (row[bits_ & 127] > (bits_ >> 7 & 63) ? 1 : 0);
    }
    constexpr void vote(Votes& votes) const {
        for (unsigned i = 0; i < leaf_classes; ++i) votes[bits_ >> 10 * i & 15] += bits_ >> (10 * i + 4) & 63;
    }

private:
    explicit constexpr TreeNode(std::uint32_t bits) : bits_(bits) {}
    std::uint32_t bits_ = 0;
};

/// The root first; a node's children come after it.
using Tree = std::vector<TreeNode>;

void add_forest(ModelWriter& model, std::string_view name, std::span<const Tree> trees);

/// A random forest in a model file. Thread-safe.
class Forest {
public:
    /// Reads and checks the whole forest. Throws UserError.
    Forest(ModelFile file, std::string_view name);

    /// Adds each row's votes to its element of `votes`.
    void vote(std::span<const ForestRow> rows, std::span<Votes> votes) const;
    [[nodiscard]] std::size_t votes_per_row() const { return roots_.size() * TreeNode::leaf_votes; }

private:
    ModelFile file_;
    std::span<const TreeNode> nodes_;
    std::span<const std::uint32_t> roots_;
};
}  // namespace plasmob
