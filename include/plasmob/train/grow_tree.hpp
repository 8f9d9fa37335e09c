#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/base/random.hpp"
#include "plasmob/model/forest.hpp"

namespace plasmob {
struct TreeSamples {
    /// The levels of all samples, one feature after another.
    std::vector<std::vector<std::uint8_t>> columns;
    std::vector<std::uint8_t> classes;
};

/// One tree of a random forest: a bootstrap sample, and at each node the best Gini split among the square
/// root of the features. The splits that gain most are made first, until there are `most_leaves` or all are
/// pure.
[[nodiscard]] Tree grow_tree(const TreeSamples& samples, std::size_t most_leaves, Random& random);
}  // namespace plasmob
