#pragma once
#include <array>
#include <cstdint>
#include <optional>

#include "plasmob/calls/call.hpp"
#include "plasmob/calls/steps.hpp"

namespace plasmob {
/// Stands for NA.
inline constexpr Steps no_steps = UINT16_MAX;

/// A call less its markers and typing, with numbers as a table prints them, packed so that millions fit in
/// memory.
struct PackedCall {
    std::uint64_t length = 0;
    /// NaN where unknown.
    float depth = 0;
    Notes notes;
    std::array<Steps, class_count> mob_scores{};
    std::array<Steps, origin_count> origin_scores{};
    Steps trans_score = no_steps;
    Steps known = no_steps;
    std::optional<Origin> origin;
    std::optional<bool> transmissible;
    std::optional<std::uint8_t> mob_class;
    Topology topology = Topology::unknown;
    Evidence evidence = Evidence::none;
    bool complete = false;

    explicit PackedCall(const Call& call);

    [[nodiscard]] bool has_mob() const { return mob_scores[0] != no_steps; }
    [[nodiscard]] bool has_trans() const { return trans_score != no_steps; }
    /// Without markers, typing and mobility.
    [[nodiscard]] Call unpacked() const;
};
}  // namespace plasmob
