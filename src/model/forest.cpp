#include "plasmob/model/forest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace plasmob {
Leaf Leaf::of(const std::array<std::uint32_t, class_count>& counts) {
    auto others = counts;
    const auto first = std::ranges::max_element(others) - others.begin();
    others[first] = 0;
    const auto second = std::ranges::max_element(others) - others.begin();
    return {static_cast<std::uint8_t>(first + 16 * (others[second] > counts[first] / 3 ? second : first))};
}

void add_forest(ModelWriter& model, std::string_view name, std::span<const Tree> trees) {
    std::vector<std::uint32_t> roots;
    Tree nodes;
    for (const Tree& tree : trees) {
        roots.push_back(nodes.size());
        nodes.insert(nodes.end(), tree.begin(), tree.end());
    }
    model.add(fmt::format("{}.roots", name), roots);
    model.add(fmt::format("{}.nodes", name), nodes);
}

Forest::Forest(ModelFile file, std::string_view name)
    : file_(std::move(file)),
      nodes_(file_.array<TreeNode>(fmt::format("{}.nodes", name))),
      roots_(file_.array<std::uint32_t>(fmt::format("{}.roots", name))) {
    file_.require(!roots_.empty() && nodes_.size() <= INT32_MAX && std::ranges::max(roots_) < nodes_.size(),
                  "a tree lies outside its forest");
    // Every walk ends at a leaf if each step goes forward and stays inside.
    const auto size = static_cast<std::uint32_t>(nodes_.size());
    unsigned faults = 0;
    for (std::uint32_t i = 0; i < size; ++i) {
        const TreeNode node = nodes_[i];
        const unsigned right = node.step(1);
        faults |= static_cast<unsigned>(i + std::max(node.step(0), right) >= size) |
                  (static_cast<unsigned>(right == 0) & static_cast<unsigned>(!node.has_leaf(1)));
    }
    file_.require(faults == 0, "a branch leads outside its forest");
}

void Forest::vote(std::span<const ForestRow> rows, std::span<Votes> votes) const {
    // Many walks take one step each in turn, without a branch, so that their loads overlap. They are started
    // tree by tree, which keeps a tree in the cache while all the rows pass through it.
    struct Walk {
        const TreeNode* node;
        const ForestRow* row;
    };
    constexpr std::size_t most_walks = 128;
    constexpr int steps_per_round = 5;
    std::array<Walk, most_walks> walks;
    std::array<Walk, most_walks> ended;
    std::size_t walking = 0;
    std::size_t tree = rows.empty() ? roots_.size() : 0;
    std::size_t next_row = 0;
    while (tree < roots_.size() || walking > 0) {
        while (tree < roots_.size() && walking < most_walks) {
            walks[walking++] = {&nodes_[roots_[tree]], &rows[next_row]};
            if (++next_row < rows.size()) continue;
            next_row = 0;
            ++tree;
        }
        for (int step = 0; step < steps_per_round; ++step) {
            for (Walk& walk : std::span(walks).first(walking)) {
                walk.node += walk.node->step(walk.node->side_of(*walk.row));
                __builtin_prefetch(walk.node);
            }
        }
        std::array<std::uint8_t, most_walks> goes_on;
        for (std::size_t i = 0; i < walking; ++i)
            goes_on[i] = walks[i].node->has_leaf(walks[i].node->side_of(*walks[i].row)) ? 0 : 1;
        std::size_t going_on = 0;
        for (std::size_t i = 0; i < walking; ++i) {
            ended[i - going_on] = walks[going_on] = walks[i];
            going_on += goes_on[i];
        }
        for (const auto [node, row] : std::span(ended).first(walking - going_on))
            node->leaf(node->side_of(*row)).vote(votes[row - rows.data()]);
        walking = going_on;
    }
}
}  // namespace plasmob
