#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/calls/genes.hpp"

namespace plasmob {
enum class Task { trans, mob };

/// How common `mob` takes the classes to be: as in the training groups, or all alike.
enum class Prior { natural, equal };

/// A marker gene found, as the `markers` column holds it.
struct Marker {
    Gene gene = Gene::mobb;
    /// MOBFinder's confidence, rounded to the two decimals that are printed.
    float confidence = 0;

    [[nodiscard]] bool sure() const { return confidence >= 0.5F; }
    friend bool operator==(const Marker&, const Marker&) = default;
};

/// The strongest kind of evidence behind a call, weakest first.
enum class Evidence { none, signature, homology, no_relaxase, relaxase };
enum class Mobility { unknown, no_relaxase, mobilizable, conjugative };

/// Empty for `none` and `unknown`.
[[nodiscard]] std::string_view name_of(Evidence evidence);
[[nodiscard]] std::string_view name_of(Mobility mobility);

inline constexpr int score_decimals = 4;
inline constexpr std::string_view uncertain_class = "uncertain";
inline constexpr std::string_view chromosomal_class = "chromosomal";
/// The note of a call that is uncertain whatever it scores.
inline constexpr std::string_view no_signal_note = "no signal: a simple repeat, or too like random bases";

constexpr std::string_view trans_class_name(bool transmissible) {
    return transmissible ? "transmissible" : "non-transmissible";
}

/// The result for one record or bin: a row of a `trans` or `mob` table, less its id and sample.
struct Call {
    std::size_t length = 0;
    /// `mob`: one for each class. `trans`: the first alone. Nothing for a record that cannot be scored.
    std::optional<ClassScores> scores;
    /// The `class` column; empty for NA. This and `note` point to constants.
    std::string_view label;
    Mobility mobility = Mobility::unknown;
    /// Most confident first.
    std::vector<Marker> markers;
    Evidence evidence = Evidence::none;
    std::optional<float> known;
    std::optional<float> chromosome_score;
    std::string_view note;
};

/// What decide() needs to know besides the call itself.
struct Rules {
    Task task = Task::mob;
    /// `trans`: the least distance from 0.5. `mob`: the least lead over the second class.
    float threshold = 0;
    /// The call is for a whole plasmid in which markers were searched, so a gene not found is absent.
    bool complete = false;
    /// The screen took the sequence for chromosomal.
    bool chromosomal = false;
    /// Nothing in the sequence speaks for any class, so that it is uncertain whatever it scores, unless it is
    /// complete or chromosomal.
    bool no_signal = false;
};

/// The first sure relaxase of `markers`, which are most confident first.
[[nodiscard]] std::optional<Marker> deciding_relaxase(std::span<const Marker> markers);

/// Finishes a call that has scores, markers and the evidence behind its scores. A sure relaxase, or the lack
/// of one in a complete plasmid, overrules the scores; they are then rounded as they will be printed, those
/// of `mob` to a sum of 1, and give the label, mobility, evidence and note. Idempotent.
void decide(Call& call, const Rules& rules);
}  // namespace plasmob
