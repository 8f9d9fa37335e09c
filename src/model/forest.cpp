#include "plasmob/model/forest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace plasmob {
TreeNode TreeNode::leaf(const std::array<std::uint32_t, class_count>& counts) {
    std::array<std::uint32_t, class_count> order{};
    std::iota(order.begin(), order.end(), 0);
    std::partial_sort(order.begin(), order.begin() + leaf_classes, order.end(),
                      [&](auto a, auto b) { return std::pair(counts[b], a) < std::pair(counts[a], b); });
    std::uint64_t samples_left = 0;
    for (unsigned i = 0; i < leaf_classes; ++i) samples_left += counts[order[i]];
    std::uint64_t votes_left = leaf_votes;
    std::uint32_t bits = 1U << 31;
    for (unsigned i = 0; i < leaf_classes && samples_left > 0; ++i) {
        const std::uint64_t votes = (votes_left * counts[order[i]] + samples_left / 2) / samples_left;
        bits |= (order[i] | votes << 4) << 10 * i;
        votes_left -= votes;
        samples_left -= counts[order[i]];
    }
    return TreeNode(bits);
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
        const unsigned ahead = nodes_[i].ahead();
        faults |= static_cast<unsigned>(!nodes_[i].is_leaf()) &
                  (static_cast<unsigned>(ahead == 0) | static_cast<unsigned>(i + ahead + 1 >= size));
    }
    file_.require(faults == 0, "a branch leads outside its forest");
}

void Forest::vote(std::span<const ForestRow> rows, std::span<Votes> votes) const {
    // Many walks take one step each in turn, without a branch, so that their loads overlap. They are started
    // tree by tree, which keeps a tree in the cache while all the rows pass through it.
    struct Walk {
        std::uint32_t node;
        std::uint32_t row;
    };
    constexpr std::size_t most_walks = 256;
    std::array<Walk, most_walks> walks;
    std::array<Walk, most_walks> ended;
    std::size_t walking = 0;
    std::size_t tree = rows.empty() ? roots_.size() : 0;
    std::uint32_t next_row = 0;
    while (tree < roots_.size() || walking > 0) {
        while (tree < roots_.size() && walking < most_walks) {
            walks[walking++] = {roots_[tree], next_row};
            if (++next_row < rows.size()) continue;
            next_row = 0;
            ++tree;
        }
        std::size_t going_on = 0;
        for (std::size_t i = 0; i < walking; ++i) {
            const Walk walk = walks[i];
            const TreeNode node = nodes_[walk.node];
            ended[i - going_on] = walk;
            walks[going_on] = {walk.node + node.step_for(rows[walk.row]), walk.row};
            going_on += node.is_leaf() ? 0 : 1;
        }
        for (std::size_t i = 0; i < walking - going_on; ++i) nodes_[ended[i].node].vote(votes[ended[i].row]);
        walking = going_on;
    }
}
}  // namespace plasmob
