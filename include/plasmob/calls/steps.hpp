#pragma once
#include <cmath>
#include <cstdint>
#include <span>

#include "plasmob/calls/call.hpp"

namespace plasmob {
/// A number from 0 to 1 as a table prints it, in units of its last decimal. What is worked out from these is
/// the same whether or not a call came through a table.
using Steps = std::uint16_t;
inline constexpr Steps steps_in_one = 10'000;
static_assert(score_decimals == 4);

/// The product is exact and halves go to the even side, just as when the number is printed.
inline Steps steps_of(float share) {
    return static_cast<Steps>(std::lrint(static_cast<double>(share) * steps_in_one));
}
constexpr float share_of(Steps steps) {
    return static_cast<float>(steps) / steps_in_one;
}

/// Rounds scores to whole steps that sum to 1. No two change places, and NaN stays.
void round_to_sum_of_one(std::span<float> scores);
}  // namespace plasmob
