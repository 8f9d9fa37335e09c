#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/log.hpp"
#include "plasmob/scoring/model_set.hpp"
#include "plasmob/train/cutoffs.hpp"

namespace plasmob {
namespace {
/// The default threshold keeps calls that are at least this often right, at every length.
constexpr double least_right = 0.85;
/// At no length are more of the relaxase-free pieces of conjugative plasmids called immobile.
constexpr double most_called_immobile = 0.03;
/// No more of the intact plasmids are taken for broken.
constexpr double most_called_broken = 0.004;

float choose_lead(const HeldOut& held_out) {
    const auto holds = [&](float lead) {
        return std::ranges::none_of(held_out.kinds, [&](const HeldOut::Kind& kind) {
            return kind.about.sets_cutoffs && kept_at(kind.outcomes, lead).right < least_right;
        });
    };
    // A class that a gene has settled leads by at least this, and must stay a call.
    constexpr int highest_percent = 96;
    int percent = 0;
    while (percent < highest_percent && !holds(static_cast<float>(percent) / 100)) percent += 2;
    if (percent == highest_percent)
        log::warning(
            "few calls are reliable on held-out groups, so most will be uncertain; train on more plasmids");
    return static_cast<float>(percent) / 100;
}

/// The weighted share of some examples of a kind whose score for a class is at least `least`.
template <class IsCounted>
double share_called(const HeldOut::Kind& kind, std::size_t of_class, float least, IsCounted is_counted) {
    double called = 0;
    double all = 0;
    for (std::size_t i = 0; i < kind.outcomes.size(); ++i) {
        if (!is_counted(kind.sources[i])) continue;
        all += kind.outcomes[i].weight;
        if (kind.outcomes[i].scores[of_class] >= least) called += kind.outcomes[i].weight;
    }
    return called > 0 ? called / all : 0;
}

auto is_of(std::size_t truth) {
    return [truth](const ExampleSource& source) { return source.truth == truth; };
}

/// The least score with which a piece of a plasmid is given the class `immobile`.
float choose_safe_score(const HeldOut& held_out, std::size_t immobile) {
    const auto is_safe = [&](float least) {
        return std::ranges::all_of(held_out.kinds, [&](const HeldOut::Kind& kind) {
            return share_called(kind, immobile, least, std::mem_fn(&ExampleSource::mobile_unseen)) <=
                       most_called_immobile ||
                   kind.about.form != ExampleKind::Form::piece;
        });
    };
    int percent = 0;
    while (percent < 100 && !is_safe(static_cast<float>(percent) / 100)) ++percent;
    const float least = static_cast<float>(percent) / 100;
    for (const HeldOut::Kind& kind : held_out.kinds) {
        if (kind.about.form != ExampleKind::Form::piece) continue;
        log::detail(
            fmt::format("{}-{} bp, called immobile from {:.2f}: {:.3f} of non-mob, {:.3f} of conjugative",
                        kind.about.lengths.shortest, kind.about.lengths.longest, least,
                        share_called(kind, immobile, least, is_of(immobile)),
                        share_called(kind, immobile, least, std::mem_fn(&ExampleSource::mobile_unseen))));
    }
    return least;
}

HeldOut under_natural_prior(HeldOut held_out) {
    for (HeldOut::Kind& kind : held_out.kinds) {
        for (Outcome& outcome : kind.outcomes) {
            outcome.scores = with_prior(outcome.scores, held_out.groups);
            outcome.weight *= held_out.groups[outcome.truth];
        }
    }
    return held_out;
}

void set_cutoff(ModelWriter& model, const std::string& name, float value) {
    model.set(name, fmt::format("{:.2f}", value));
    log::info(fmt::format("{} {:.2f}", name, value));
}
}  // namespace

void choose_trans_cutoffs(const HeldOut& held_out, ModelWriter& model) {
    // A score's distance from a half is half its lead.
    set_cutoff(model, "threshold", choose_lead(held_out) / 2);
    set_cutoff(model, "highest_non_transmissible", 1 - choose_safe_score(held_out, 0));
}

void choose_frames_cutoff(const HeldOut& held_out, ModelWriter& model) {
    const auto& wholes =
        *std::ranges::find_if(held_out.kinds, [](const auto& kind) { return kind.about.sets_cutoffs; });
    const auto called = [&](std::size_t truth, int percent) {
        return share_called(wholes, 1, static_cast<float>(percent) / 100, is_of(truth));
    };
    int percent = 50;
    while (percent < 100 && called(0, percent) > most_called_broken) ++percent;
    set_cutoff(model, "least_broken", static_cast<float>(percent) / 100);
    log::info(fmt::format("taken for broken: {:.3f} of intact plasmids, and {:.3f} of those with indels",
                          called(0, percent), called(1, percent)));
}

void choose_mob_cutoffs(const HeldOut& held_out, ModelWriter& model) {
    for (const Prior prior : {Prior::equal, Prior::natural}) {
        const HeldOut weighed = prior == Prior::equal ? held_out : under_natural_prior(held_out);
        set_cutoff(model, cutoff_name("threshold", prior), choose_lead(weighed));
        set_cutoff(model, cutoff_name("least_non_mob", prior), choose_safe_score(weighed, non_mob));
    }
}
}  // namespace plasmob
