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

/// A node while the tree grows.
struct Twig {
    Leaf leaf;
    /// The left child, which the right one follows; 0 for a leaf.
    std::size_t children = 0;
    unsigned feature = 0;
    unsigned level = 0;
};

/// Lays twigs out as TreeNodes, each split before all that lies to its left and then all that lies to its
/// right.
Tree pack(const std::vector<Twig>& twigs) {
    const auto leaf_at = [&](std::size_t i) {
        return twigs[i].children == 0 ? std::optional(twigs[i].leaf) : std::nullopt;
    };
    if (twigs.size() == 1) return {TreeNode(0, 0, leaf_at(0), leaf_at(0), 0)};
    // Children come after their parents, so sizes add up backwards and places follow forwards.
    std::vector<unsigned> splits_below(twigs.size());
    for (std::size_t i = twigs.size(); i-- > 0;) {
        if (const std::size_t left = twigs[i].children)
            splits_below[i] = 1 + splits_below[left] + splits_below[left + 1];
    }
    Tree tree(splits_below[0]);
    std::vector<unsigned> places(twigs.size());
    for (std::size_t i = 0; i < twigs.size(); ++i) {
        const std::size_t left = twigs[i].children;
        if (left == 0) continue;
        places[left] = places[i] + 1;
        places[left + 1] = places[left] + splits_below[left];
        tree[places[i]] = TreeNode(twigs[i].feature, twigs[i].level, leaf_at(left), leaf_at(left + 1),
                                   places[left + 1] - places[i]);
    }
    return tree;
}

class Grower {
public:
    Grower(const TreeSamples& samples, Random& random)
        : samples_(samples), random_(random), features_(samples.columns.size()) {
        std::ranges::iota(features_, 0);
        std::vector<std::uint8_t> draws(samples.classes.size());
        for (std::size_t i = 0; i < draws.size(); ++i) ++random.pick(draws);
        for (std::uint32_t i = 0; i < draws.size(); ++i) {
            if (draws[i] > 0) members_.push_back({i, samples.classes[i], draws[i]});
        }
        moved_.resize(members_.size());
        gathered_.resize(members_.size());
    }

    Tree grow(std::size_t most_leaves) {
        add_leaf({0, members_.size()});
        for (std::size_t leaves = 1; leaves < most_leaves && !buds_.empty(); ++leaves) {
            const Bud bud = buds_.top();
            buds_.pop();
            const std::size_t middle = partition(bud);
            twigs_[bud.node] = {{}, twigs_.size(), bud.feature, bud.level};
            add_leaf({bud.members.begin, middle});
            add_leaf({middle, bud.members.end});
        }
        return pack(twigs_);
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
        Bud bud{twigs_.size(), members};
        twigs_.push_back({Leaf::of(draws)});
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
        const std::uint8_t* column = samples_.columns[feature].data();
        std::uint64_t levels = 0;
        // Gathered first, so that these loads overlap instead of each waiting for the histogram.
        const auto members = slice(std::span(members_), bud.members);
        std::ranges::transform(members, gathered_.begin(),
                               [&](const Member& member) { return column[member.sample]; });
        for (std::size_t i = 0; i < members.size(); ++i) {
            histogram_[gathered_[i]][members[i].mob_class] += members[i].draws;
            levels |= std::uint64_t{1} << gathered_[i];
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
    std::vector<std::uint16_t> gathered_;
    /// All zero between calls of try_feature.
    std::array<Counts, TreeNode::feature_levels> histogram_{};
    std::priority_queue<Bud> buds_;
    std::vector<Twig> twigs_;
};
}  // namespace

Tree grow_tree(const TreeSamples& samples, std::size_t most_leaves, Random& random) {
    return Grower(samples, random).grow(std::min(most_leaves, TreeNode::most_leaves));
}
}  // namespace plasmob
