#include "plasmob/train/grow_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <queue>
#include <utility>

#include "plasmob/seq/windows.hpp"

namespace plasmob {
namespace {
/// One more than class_count, to fill whole vectors.
using Counts = std::array<float, class_count + 1>;

/// Its sum over the leaves rises as their Gini impurity falls.
float purity(const Counts& counts, float total) {
    return std::transform_reduce(counts.begin(), counts.end(), counts.begin(), 0.0F) / total;
}

struct Member {
    std::uint32_t sample;
    std::uint8_t mob_class;
    /// How often the bootstrap drew it.
    std::uint8_t draws;
};

/// A leaf, and the best way found to split it.
struct Bud {
    std::size_t node;
    Interval members;
    float gain = 0;
    unsigned feature = 0;
    unsigned level = 0;

    friend bool operator<(const Bud& a, const Bud& b) {
        return std::pair(a.gain, b.node) < std::pair(b.gain, a.node);
    }
};

class Grower {
public:
    Grower(const TreeSamples& samples, Random& random)
        : samples_(samples), random_(random), features_(samples.columns.size()) {
        std::iota(features_.begin(), features_.end(), 0);
        std::vector<std::uint8_t> draws(samples.classes.size());
        for (std::size_t i = 0; i < draws.size(); ++i) ++random.pick(draws);
        for (std::uint32_t i = 0; i < draws.size(); ++i) {
            if (draws[i] > 0) members_.push_back({i, samples.classes[i], draws[i]});
        }
        moved_.resize(members_.size());
    }

    Tree grow(std::size_t most_leaves) {
        add_leaf({0, members_.size()});
        for (std::size_t leaves = 1; leaves < most_leaves && !buds_.empty(); ++leaves) {
            const Bud bud = buds_.top();
            buds_.pop();
            const std::size_t middle = partition(bud);
            tree_[bud.node] = TreeNode::split(bud.feature, bud.level, tree_.size() - bud.node);
            add_leaf({bud.members.begin, middle});
            add_leaf({middle, bud.members.end});
        }
        return tree_;
    }

private:
    /// Keeps the order of the samples, so that columns are always read forwards.
    std::size_t partition(const Bud& bud) {
        const auto& column = samples_.columns[bud.feature];
        std::size_t left = bud.members.begin;
        std::size_t right = 0;
        for (const Member member : slice(std::span(members_), bud.members)) {
            const std::size_t goes_right = column[member.sample] > bud.level ? 1 : 0;
            members_[left] = moved_[right] = member;
            left += 1 - goes_right;
            right += goes_right;
        }
        std::copy_n(moved_.begin(), right, &members_[left]);
        return left;
    }

    void add_leaf(Interval members) {
        std::array<std::uint32_t, class_count> draws{};
        for (const Member& member : slice(std::span(members_), members))
            draws[member.mob_class] += member.draws;
        Bud bud{tree_.size(), members};
        tree_.push_back(TreeNode::leaf(draws));
        if (std::ranges::count(draws, 0) == class_count - 1) return;

        Counts counts{};
        std::ranges::copy(draws, counts.begin());
        const auto tried = static_cast<std::size_t>(std::sqrt(features_.size()));
        for (std::size_t i = 0; i < tried; ++i) {
            std::swap(features_[i], features_[random_.between(i, features_.size() - 1)]);
            try_feature(features_[i], counts, bud);
        }
        if (bud.gain > 0) buds_.push(bud);
    }

    void try_feature(unsigned feature, const Counts& counts, Bud& bud) {
        const auto& column = samples_.columns[feature];
        std::uint64_t levels = 0;
        for (const Member& member : slice(std::span(members_), bud.members)) {
            histogram_[column[member.sample]][member.mob_class] += member.draws;
            levels |= std::uint64_t{1} << column[member.sample];
        }
        const float total = std::accumulate(counts.begin(), counts.end(), 0.0F);
        const float before = purity(counts, total);
        Counts left{};
        Counts right = counts;
        float left_total = 0;
        while (levels != 0) {
            const unsigned level = std::countr_zero(levels);
            levels &= levels - 1;
            const Counts here = std::exchange(histogram_[level], {});
            if (levels == 0) break;
            for (std::size_t c = 0; c < here.size(); ++c) {
                left[c] += here[c];
                right[c] -= here[c];
            }
            left_total += std::reduce(here.begin(), here.end());
            const float gain = purity(left, left_total) + purity(right, total - left_total) - before;
            if (gain <= bud.gain) continue;
            bud.gain = gain;
            bud.feature = feature;
            bud.level = (level + std::countr_zero(levels) - 1) / 2;
        }
    }

    const TreeSamples& samples_;
    Random& random_;
    std::vector<unsigned> features_;
    std::vector<Member> members_;
    std::vector<Member> moved_;
    /// All zero between calls of try_feature.
    std::array<Counts, TreeNode::feature_levels> histogram_{};
    std::priority_queue<Bud> buds_;
    Tree tree_;
};
}  // namespace

Tree grow_tree(const TreeSamples& samples, std::size_t most_leaves, Random& random) {
    return Grower(samples, random).grow(std::min(most_leaves, TreeNode::most_nodes / 2));
}
}  // namespace plasmob
