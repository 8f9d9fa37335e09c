#include "plasmob/model/forest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "plasmob/model/forest_walk.hpp"

namespace plasmob {
namespace {
constexpr std::string_view stray_branch = "a branch leads outside its forest";
}  // namespace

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
        nodes.append_range(tree);
    }
    model.add(fmt::format("{}.roots", name), roots);
    model.add(fmt::format("{}.nodes", name), nodes);
}

Forest::Forest(ModelFile file, std::string_view name, std::size_t most_trees)
    : file_(std::move(file)), nodes_(file_.unchecked_array<TreeNode>(fmt::format("{}.nodes", name))) {
    auto roots = file_.array<std::uint32_t>(fmt::format("{}.roots", name));
    if (most_trees < roots.size()) {
        nodes_ = nodes_.first(std::min<std::size_t>(roots[most_trees], nodes_.size()));
        roots = roots.first(most_trees);
    }
    file_.check(std::as_bytes(nodes_));
    for (const std::uint32_t root : roots) {
        if (!tops_.empty()) tops_.back().nodes.end = root;
        TreeTop& top = tops_.emplace_back();
        top.nodes = {root, nodes_.size()};
        std::array<std::uint32_t, 2 * TreeTop::exits - 1> places{root};
        for (std::size_t i = 0; i < places.size(); ++i) {
            file_.require(places[i] < nodes_.size(), stray_branch);
            if (i >= top.splits.size()) continue;
            // A row that has reached its leaf meets the same split again.
            top.splits[i] = nodes_[places[i]];
            for (const unsigned side : {0, 1})
                places[2 * i + 1 + side] = places[i] + top.splits[i].step(side);
        }
        std::copy(places.end() - TreeTop::exits, places.end(), top.next_nodes.begin());
    }
    file_.require(!tops_.empty() && nodes_.size() <= INT32_MAX - TreeNode::most_leaves,
                  "an impossible number of trees or nodes");
}

void Forest::vote(std::span<const ForestRow> rows, std::span<Votes> votes) const {
    file_.require(walk_forest(tops_, nodes_, rows, votes), stray_branch);
}
}  // namespace plasmob
