#pragma once
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// Some parts of a sequence, in blocks of bases. A place starts inside it, but may run past the end and so
/// round the origin.
class CoveredBases {
public:
    static constexpr std::size_t block = 32;

    explicit CoveredBases(std::size_t length = 0) { reset(length); }

    /// Covers nothing of a sequence of that length. Reuses memory.
    void reset(std::size_t length) {
        length_ = length;
        blocks_.assign(length / block + 1, 0);
    }

    void add(Interval place) { set(place, 1); }
    void remove(Interval place) { set(place, 0); }
    [[nodiscard]] std::size_t uncovered_in(Interval place) const {
        std::size_t uncovered = 0;
        for (const Interval part : blocks_of(place))
            uncovered += std::ranges::count(slice(std::span(blocks_), part), 0);
        return uncovered * block;
    }

private:
    /// Those before the origin, and those after it.
    [[nodiscard]] std::array<Interval, 2> blocks_of(Interval place) const {
        const auto nearest = [&](std::size_t base) { return (std::min(base, length_) + block / 2) / block; };
        return {{{nearest(place.begin), nearest(place.end)},
                 {0, nearest(place.end - std::min(place.end, length_))}}};
    }
    void set(Interval place, std::uint8_t covered) {
        for (const Interval part : blocks_of(place))
            std::ranges::fill(slice(std::span(blocks_), part), covered);
    }

    std::size_t length_ = 0;
    std::vector<std::uint8_t> blocks_;
};
}  // namespace plasmob
