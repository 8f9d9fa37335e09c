#pragma once
#include "plasmob/model/forest.hpp"

namespace plasmob {
/// Takes every row, of fewer than 16 million, down every tree, and adds the leaves to its votes. False if a
/// branch leads outside `nodes` or back to its own split, which makes the votes meaningless.
[[nodiscard]] bool walk_forest(std::span<const TreeTop> tops, std::span<const TreeNode> nodes,
                               std::span<const ForestRow> rows, std::span<Votes> votes);
}  // namespace plasmob
