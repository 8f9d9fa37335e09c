#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/calls/notes.hpp"
#include "plasmob/calls/origin.hpp"
#include "plasmob/calls/typing.hpp"
#include "plasmob/seq/topology.hpp"

namespace plasmob {
/// Which answers are wanted, and so which table: one of them, or all.
enum class Task { trans, mob, classify };

[[nodiscard]] std::string_view name_of(Task task);
/// `name` is what name_of() gives.
[[nodiscard]] Task task_named(std::string_view name);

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

/// The first sure relaxase of `markers`, which are most confident first.
[[nodiscard]] std::optional<Marker> deciding_relaxase(std::span<const Marker> markers);

/// The strongest kind of evidence behind a call, weakest first.
enum class Evidence : std::uint8_t { none, signature, homology, no_relaxase, relaxase };
enum class Mobility : std::uint8_t { unknown, no_relaxase, orit_only, mobilizable, conjugative };

/// Empty for `none` and `unknown`.
[[nodiscard]] std::string_view name_of(Evidence evidence);
[[nodiscard]] std::string_view name_of(Mobility mobility);
[[nodiscard]] std::string_view name_of(Topology topology);

inline constexpr int score_decimals = 4;
inline constexpr int depth_decimals = 2;
inline constexpr std::string_view uncertain_class = "uncertain";
inline constexpr std::array<std::string_view, 2> trans_class_names = {"non-transmissible", "transmissible"};

struct TransAnswer {
    /// The probability of being transmissible.
    float score = 0;
    /// Nothing when uncertain.
    std::optional<bool> transmissible = {};

    [[nodiscard]] std::string_view label() const {
        return transmissible ? trans_class_names[*transmissible] : uncertain_class;
    }
};

struct MobAnswer {
    ClassScores scores{};
    /// Nothing when uncertain.
    std::optional<std::uint8_t> mob_class = {};

    [[nodiscard]] std::string_view label() const {
        return mob_class ? class_name(*mob_class) : uncertain_class;
    }
};

/// Every answer for one record or bin. What was not asked for, or cannot be had, is empty.
struct Call {
    std::size_t length = 0;
    Topology topology = Topology::unknown;
    std::optional<float> depth;
    /// A whole molecule in which markers were searched, so that a gene not found may be taken as absent.
    bool complete = false;

    /// Without scores, the user said that it is plasmid DNA.
    std::optional<Origin> origin;
    std::optional<OriginScores> origin_scores;

    /// Both are given that it is a plasmid.
    std::optional<TransAnswer> trans;
    std::optional<MobAnswer> mob;
    Mobility mobility = Mobility::unknown;
    Evidence evidence = Evidence::none;
    Typing typing;

    /// Most confident first.
    std::vector<Marker> markers;
    /// Nothing where neither words nor markers were searched.
    std::optional<float> known;
    Notes notes;

    [[nodiscard]] bool is_no_plasmid() const { return origin && plasmob::is_no_plasmid(*origin); }
};
}  // namespace plasmob
