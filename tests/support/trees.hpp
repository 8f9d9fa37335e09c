#pragma once
#include "plasmob/model/forest.hpp"

namespace plasmob::testing {
/// The slow, obvious walk down one tree.
inline Leaf leaf_for(const Tree& tree, const ForestRow& row) {
    for (std::size_t node = 0;;) {
        const unsigned side = tree.at(node).side_of(row);
        if (tree[node].has_leaf(side)) return tree[node].leaf(side);
        node += tree[node].step(side);
    }
}
}  // namespace plasmob::testing
