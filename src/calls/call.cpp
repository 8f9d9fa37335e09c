#include "plasmob/calls/call.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace plasmob {
namespace {
/// The least score of a class that a gene, or its absence from a whole plasmid, has settled.
constexpr float settled_score = 0.98F;
constexpr int score_steps = 10'000;
static_assert(score_decimals == 4);

int steps_of(float score) {
    return static_cast<int>(std::lround(score * score_steps));
}

bool has_sure(std::span<const Marker> markers, Gene gene) {
    return std::ranges::any_of(markers,
                               [&](const Marker& marker) { return marker.gene == gene && marker.sure(); });
}

/// Raises the score of `mob_class` to settled_score; the other classes share the rest as before.
void settle(ClassScores& scores, Task task, std::size_t mob_class) {
    if (task == Task::trans) {
        scores[0] = mob_class == non_mob ? std::min(scores[0], 1 - settled_score)
                                         : std::max(scores[0], settled_score);
    } else if (steps_of(scores[mob_class]) < steps_of(settled_score)) {
        const float shrink = (1 - settled_score) / (1 - scores[mob_class]);
        for (float& score : scores) score *= shrink;
        scores[mob_class] = settled_score;
    }
}

std::string_view round_and_label_trans(float& score, float threshold) {
    const int steps = steps_of(score);
    score = static_cast<float>(steps) / score_steps;
    const int lead = steps - score_steps / 2;
    if (std::abs(lead) < steps_of(threshold)) return uncertain_class;
    return trans_class_name(lead > 0);
}

std::string_view round_and_label_mob(ClassScores& scores, float threshold) {
    // Round down, then give the steps that are left to the largest remainders: the sum is 1 and no two
    // classes change places.
    const double scale = score_steps / std::accumulate(scores.begin(), scores.end(), 0.0);
    std::array<int, class_count> steps{};
    std::array<double, class_count> remainders{};
    for (std::size_t i = 0; i < class_count; ++i) {
        steps[i] = static_cast<int>(scores[i] * scale);
        remainders[i] = scores[i] * scale - steps[i];
    }
    const int left = score_steps - std::accumulate(steps.begin(), steps.end(), 0);
    // Ranked without a branch; of equal remainders the first ranks higher.
    std::array<int, class_count> ranks{};
#pragma GCC unroll 11
    for (std::size_t i = 0; i < class_count; ++i) {
#pragma GCC unroll 11
        for (std::size_t j = 0; j < i; ++j) {
            const bool beats = remainders[i] > remainders[j];
            ranks[j] += beats ? 1 : 0;
            ranks[i] += beats ? 0 : 1;
        }
    }
    for (std::size_t i = 0; i < class_count; ++i) steps[i] += ranks[i] < left ? 1 : 0;
    for (std::size_t i = 0; i < class_count; ++i) scores[i] = static_cast<float>(steps[i]) / score_steps;

    const auto best = std::ranges::max_element(steps) - steps.begin();
    const int best_steps = std::exchange(steps[best], 0);
    return best_steps - std::ranges::max(steps) < steps_of(threshold) ? uncertain_class : class_name(best);
}

Mobility mobility_of(std::span<const Marker> markers, const Rules& rules) {
    if (rules.chromosomal) return Mobility::unknown;
    if (!deciding_relaxase(markers)) return rules.complete ? Mobility::no_relaxase : Mobility::unknown;
    if (has_sure(markers, Gene::t4cp) && has_sure(markers, Gene::virb4)) return Mobility::conjugative;
    return rules.complete ? Mobility::mobilizable : Mobility::unknown;
}
}  // namespace

std::string_view name_of(Evidence evidence) {
    constexpr std::array<std::string_view, 5> names = {"", "signature", "homology", "no-relaxase",
                                                       "relaxase"};
    return names[static_cast<std::size_t>(evidence)];
}

std::string_view name_of(Mobility mobility) {
    constexpr std::array<std::string_view, 4> names = {"", "no-relaxase", "mobilizable", "conjugative"};
    return names[static_cast<std::size_t>(mobility)];
}

std::optional<Marker> deciding_relaxase(std::span<const Marker> markers) {
    for (const Marker& marker : markers) {
        if (is_relaxase(marker.gene) && marker.sure()) return marker;
    }
    return std::nullopt;
}

void decide(Call& call, const Rules& rules) {
    if (!call.scores) return;
    ClassScores& scores = *call.scores;
    const auto relaxase = deciding_relaxase(call.markers);
    if (relaxase) {
        settle(scores, rules.task, index_of(relaxase->gene));
        call.evidence = Evidence::relaxase;
    } else if (rules.complete) {
        settle(scores, rules.task, non_mob);
        call.evidence = Evidence::no_relaxase;
    }
    call.label = rules.task == Task::trans ? round_and_label_trans(scores[0], rules.threshold)
                                           : round_and_label_mob(scores, rules.threshold);
    call.mobility = mobility_of(call.markers, rules);

    const bool weak_relaxase = !relaxase && std::ranges::any_of(call.markers, [](const Marker& marker) {
        return is_relaxase(marker.gene);
    });
    if (rules.no_signal && !rules.complete && !rules.chromosomal) {
        call.label = uncertain_class;
        call.note = no_signal_note;
    }
    if (rules.chromosomal) call.label = chromosomal_class;
    if (rules.chromosomal && relaxase)
        call.note = "a relaxase in chromosomal DNA suggests an integrated element";
    if (rules.complete && weak_relaxase) call.note = "weak relaxase hit: a broken gene or a distant family";
}
}  // namespace plasmob
