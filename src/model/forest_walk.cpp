#include "plasmob/model/forest_walk.hpp"

#include <algorithm>
#include <bit>

#include "plasmob/base/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/forest_walk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Levels = hn::CappedTag<std::int8_t, 64>;
constexpr std::size_t block = hn::MaxLanes(Levels());
/// A vector of rows, feature by feature.
using Columns = std::array<std::array<std::int8_t, block>, forest_features>;

/// Which exit of the top each row takes from a split.
template <std::size_t Split>
HWY_INLINE hn::Vec<Levels> exits_from(const TreeTop& top, const Columns& columns) {
    if constexpr (Split >= TreeTop::exits - 1) {
        return hn::Set(Levels(), Split - (TreeTop::exits - 1));
    } else {
        const TreeNode split = top.splits[Split];
        const auto right =
            hn::Gt(hn::LoadU(Levels(), columns[split.feature()].data()), hn::Set(Levels(), split.level()));
        return hn::IfThenElse(right, exits_from<2 * Split + 2>(top, columns),
                              exits_from<2 * Split + 1>(top, columns));
    }
}

/// Many walks down the trees, which take one step each in turn, without a branch, so that their loads
/// overlap.
class Walks {
public:
    /// `columns` has a block to spare, since a level is read as the first of four bytes.
    Walks(std::span<const TreeNode> nodes, const Columns* columns, std::span<Votes> votes)
        : nodes_(nodes), columns_(columns), votes_(votes) {}

    /// The tree that will be walked next. The rows reach most of it, and it comes from memory quicker in
    /// order.
    void fetch_meanwhile(Interval nodes) { unfetched_ = nodes; }

    void start(const TreeTop& top, std::size_t row_block) {
        std::array<std::int8_t, block> exits;
        hn::StoreU(exits_from<0>(top, columns_[row_block]), Levels(), exits.data());
        const std::size_t first = count_;
        const std::size_t added = std::min(block, votes_.size() - row_block * block);
        for (std::size_t i = 0; i < added; ++i)
            node_[first + i] = static_cast<std::int32_t>(top.next_nodes[exits[i]]);
        for (std::size_t i = 0; i < block; ++i)
            row_[first + i] = static_cast<std::int32_t>(row_block * sizeof(Columns) + i);
        count_ += added;
        while (count_ >= enough) go_on();
    }

    [[nodiscard]] bool finish() {
        while (count_ > 0) go_on();
        return !strayed_;
    }

private:
    static constexpr std::size_t enough = 128;
    /// In nodes for each step of a walk: a whole tree while some 250 rows pass through the one before.
    static constexpr std::size_t fetching_pace = 8;
    static constexpr std::size_t nodes_in_line = 64 / sizeof(TreeNode);
    static constexpr int steps_per_round = 6;
    template <class T>
    using ByWalk = std::array<T, enough + block + 16>;
    using Lanes = hn::CappedTag<std::int32_t, 16>;
    /// In outcome_, beside a leaf's classes.
    static constexpr std::int32_t at_leaf = 256;

    template <bool Last>
    HWY_INLINE void step() {
        const std::size_t count = count_;
        const TreeNode* nodes = nodes_.data();
        const auto* levels = reinterpret_cast<const std::int32_t*>(columns_);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) split_[i] = static_cast<std::int32_t>(nodes[node_[i]].bits());
        const Lanes tag;
        const auto last_node = hn::Set(tag, static_cast<std::int32_t>(nodes_.size() - 1));
        const TreeNode* fetched = nodes + unfetched_.begin;
        const std::size_t pace =
            unfetched_.begin + fetching_pace * (count + hn::Lanes(tag)) < unfetched_.end ? fetching_pace : 0;
        unfetched_.begin += pace * count;
        for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
            for (std::size_t n = 0; n < fetching_pace * hn::Lanes(tag); n += nodes_in_line)
                __builtin_prefetch(fetched + pace * (i + n / fetching_pace), 0, 2);
            const auto split = hn::LoadU(tag, &split_[i]);
            const auto level = hn::And(hn::ShiftRight<TreeNode::level_bit>(split),
                                       hn::Set(tag, TreeNode::feature_levels - 1));
            const auto column =
                hn::ShiftLeft<std::countr_zero(block)>(hn::And(split, hn::Set(tag, forest_features - 1)));
            const auto own_level = hn::GatherOffset(tag, levels, hn::Add(hn::LoadU(tag, &row_[i]), column));
            const auto right = hn::Gt(hn::And(own_level, hn::Set(tag, 255)), level);
            const auto left_is_leaf = hn::BroadcastSignBit(hn::ShiftLeft<31 - TreeNode::is_leaf_bit>(split));
            const auto right_is_leaf = hn::BroadcastSignBit(hn::ShiftLeft<30 - TreeNode::is_leaf_bit>(split));
            const auto is_leaf = hn::IfThenElse(right, right_is_leaf, left_is_leaf);
            const auto children = hn::BitCast(tag, hn::ShiftRight<TreeNode::children_bit>(
                                                       hn::BitCast(hn::RebindToUnsigned<Lanes>(), split)));
            const auto ahead =
                hn::IfThenElse(hn::AndNot(hn::MaskFromVec(left_is_leaf), right), children, hn::Set(tag, 1));
            const auto node = hn::LoadU(tag, &node_[i]);
            const auto child = hn::Add(node, hn::AndNot(is_leaf, ahead));
            const auto next = hn::IfThenElse(hn::Gt(child, last_node), node, child);
            hn::StoreU(next, tag, &node_[i]);
            if constexpr (Last) {
                // A walk that stands still without a leaf ends too, with a negative outcome.
                const auto classes =
                    hn::And(hn::IfThenElse(right, hn::ShiftRight<8>(children), children), hn::Set(tag, 255));
                const auto end = hn::Or(hn::Or(classes, hn::Set(tag, at_leaf)), hn::Not(is_leaf));
                hn::StoreU(hn::IfThenElseZero(hn::Eq(next, node), end), tag, &outcome_[i]);
            }
        }
    }

    HWY_NOINLINE void go_on() {
        for (int i = 1; i < steps_per_round; ++i) step<false>();
        step<true>();
        const std::size_t count = count_;
        ByWalk<std::uint32_t> ended;
        std::size_t going_on = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::int32_t row = row_[i];
            split_[i - going_on] = outcome_[i];
            ended[i - going_on] = row;
            node_[going_on] = node_[i];
            row_[going_on] = row;
            going_on += outcome_[i] == 0 ? 1 : 0;
        }
        std::int32_t outcomes = 0;
        for (std::size_t i = 0; i < count - going_on; ++i) {
            outcomes |= split_[i];
            Leaf{static_cast<std::uint8_t>(split_[i])}.vote(
                votes_[ended[i] / sizeof(Columns) * block + ended[i] % block]);
        }
        strayed_ |= outcomes < 0;
        count_ = going_on;
    }

    std::span<const TreeNode> nodes_;
    const Columns* columns_;
    std::span<Votes> votes_;
    std::size_t count_ = 0;
    Interval unfetched_;
    bool strayed_ = false;
    alignas(64) ByWalk<std::int32_t> node_{};
    /// Where the row's first level lies in columns_.
    alignas(64) ByWalk<std::int32_t> row_{};
    alignas(64) ByWalk<std::int32_t> split_{};
    alignas(64) ByWalk<std::int32_t> outcome_{};
};

bool walk_trees(std::span<const TreeTop> tops, std::span<const TreeNode> nodes,
                std::span<const ForestRow> rows, std::span<Votes> votes) {
    thread_local std::vector<Columns> scratch;
    Columns* const columns = room_in(scratch, rows.size() / block + 2);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t feature = 0; feature < forest_features; ++feature)
            columns[row / block][feature][row % block] = static_cast<std::int8_t>(rows[row][feature]);
    }
    // Tree by tree, which keeps a tree in the cache while all the rows pass through it.
    Walks walks(nodes, columns, votes.first(rows.size()));
    for (const TreeTop& top : tops) {
        if (&top != &tops.back()) walks.fetch_meanwhile((&top)[1].nodes);
        for (std::size_t row = 0; row < rows.size(); row += block) walks.start(top, row / block);
    }
    return walks.finish();
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(walk_trees);

bool walk_forest(std::span<const TreeTop> tops, std::span<const TreeNode> nodes,
                 std::span<const ForestRow> rows, std::span<Votes> votes) {
    return HWY_DYNAMIC_DISPATCH(walk_trees)(tops, nodes, rows, votes);
}
}  // namespace plasmob
#endif
