#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "plasmob/calls/call.hpp"
#include "plasmob/calls/packed_call.hpp"
#include "plasmob/calls/steps.hpp"

namespace plasmob {
/// The three questions of a report, named as the columns of `classify`.
inline constexpr std::size_t level_count = 3;
inline constexpr std::array<std::string_view, level_count> level_names = {"origin", "trans", "mob"};

/// A place in label_names(). The first is empty, for a question that was not asked or does not apply.
using Label = std::uint8_t;
inline constexpr std::size_t most_labels = class_count + 2;
[[nodiscard]] std::span<const std::string_view> label_names(std::size_t level);
/// 0 for a name that the level lacks.
[[nodiscard]] Label label_named(std::size_t level, std::string_view name);

struct Answer {
    Label label = 0;
    /// By level: the score for plasmid, that for transmissible, and the highest of `mob`.
    Steps steps = no_steps;

    [[nodiscard]] std::optional<float> score() const {
        return steps == no_steps ? std::nullopt : std::optional(share_of(steps));
    }
};
using Answers = std::array<Answer, level_count>;

/// What is no plasmid gets only an origin, even where an old table has scores for the rest.
[[nodiscard]] Answers answers_of(const Call& call);
}  // namespace plasmob
