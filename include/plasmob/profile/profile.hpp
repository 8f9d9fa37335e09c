#pragma once
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/calls/packed_call.hpp"

namespace plasmob {
/// One class of one level in a sample.
struct ProfileRow {
    std::string_view level;
    std::string_view name;
    /// Those that were called so.
    std::size_t contigs = 0;
    std::size_t bases = 0;
    /// Estimates, from the scores of all contigs; NaN where there is none, as for `uncertain`.
    double share = NAN;
    double low = NAN;
    double high = NAN;
    double depth_share = NAN;
};

/// The rows for the `classify` calls of one sample: its origins, and the `trans` and `mob` classes of its
/// plasmid DNA. `class_weights` is the prior that the `mob` scores were made with.
[[nodiscard]] std::vector<ProfileRow> profile_of(std::span<const PackedCall> calls,
                                                 const ClassScores& class_weights);
}  // namespace plasmob
