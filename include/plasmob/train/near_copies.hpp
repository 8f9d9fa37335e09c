#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// The Mash distance up to which two sequences count as one.
inline constexpr double near_copy_distance = 0.01;

/// Single linkage of numbered things.
class Linkage {
public:
    explicit Linkage(std::size_t count);

    void link(std::size_t a, std::size_t b);
    /// The first thing that a chain of links leads to.
    [[nodiscard]] std::size_t first_of(std::size_t thing);
    [[nodiscard]] std::vector<std::size_t> firsts();

private:
    std::vector<std::size_t> earlier_;
};

/// Links near-copies (21-mers, sketches of 1,000), and gives each the index
/// of the first sequence that a chain of links leads to.
[[nodiscard]] std::vector<std::size_t> group_near_copies(std::span<const SequenceView> sequences,
                                                         ThreadPool& pool);
}  // namespace plasmob
