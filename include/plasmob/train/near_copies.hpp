#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// Links sequences at a Mash distance of 0.01 or less (21-mers, sketches of 1,000), and gives each the index
/// of the first sequence that a chain of links leads to.
[[nodiscard]] std::vector<std::size_t> group_near_copies(std::span<const SequenceView> sequences,
                                                         ThreadPool& pool);
}  // namespace plasmob
