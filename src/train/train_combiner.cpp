#include "plasmob/train/train_combiner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plasmob/base/log.hpp"
#include "plasmob/scoring/combiner.hpp"
#include "plasmob/train/metrics.hpp"

namespace plasmob {
namespace {
/// The default threshold keeps calls that are at least this often right, at every length.
constexpr double least_right = 0.85;
/// The screen's cut-off sets at most this share of plasmid fragments aside, as a mean over lengths.
constexpr double plasmids_set_aside = 0.02;

/// For each kind of example, what combiners said of groups that they were not fitted to.
using HeldOut = std::vector<std::vector<Outcome>>;

float choose_lead(const CombinerExamples& examples, const HeldOut& held_out) {
    int percent = 0;
    const auto holds = [&](float lead) {
        for (std::size_t kind = 0; kind < held_out.size(); ++kind) {
            if (examples.kinds[kind].sets_threshold && kept_at(held_out[kind], lead).right < least_right)
                return false;
        }
        return true;
    };
    // A class that a gene has settled leads by at least this, and must stay a call.
    constexpr int highest_percent = 96;
    while (percent < highest_percent && !holds(static_cast<float>(percent) / 100)) percent += 2;
    if (percent == highest_percent)
        log::warning(
            "few calls are reliable on held-out groups, so most will be uncertain; train on more plasmids");
    return static_cast<float>(percent) / 100;
}

double share_flagged(std::span<const Outcome> outcomes, std::size_t truth, float cut_off) {
    const auto flagged = std::ranges::count_if(
        outcomes, [&](const Outcome& one) { return one.truth == truth && one.scores[1] > cut_off; });
    return static_cast<double>(flagged) /
           std::max<double>(1, std::ranges::count(outcomes, truth, &Outcome::truth));
}

float choose_cut_off(const CombinerExamples& examples, const HeldOut& held_out) {
    const auto mean_set_aside = [&](float cut_off) {
        double sum = 0;
        for (std::size_t kind = 0; kind < held_out.size(); ++kind) {
            if (examples.kinds[kind].sets_threshold) sum += share_flagged(held_out[kind], 0, cut_off);
        }
        return sum / std::ranges::count(examples.kinds, true, &ExampleKind::sets_threshold);
    };
    // Above a half, at which a sequence without signal stands.
    int percent = 70;
    while (percent < 100 && mean_set_aside(static_cast<float>(percent) / 100) > plasmids_set_aside) ++percent;
    return static_cast<float>(percent) / 100;
}

HeldOut under_prior(HeldOut held_out, const ClassScores& groups) {
    for (auto& outcomes : held_out) {
        for (Outcome& outcome : outcomes) {
            outcome.scores = with_prior(outcome.scores, groups);
            outcome.weight *= groups[outcome.truth];
        }
    }
    return held_out;
}

void log_figures(Combiner combiner, const CombinerExamples& examples, const HeldOut& held_out,
                 float threshold) {
    for (std::size_t kind = 0; kind < held_out.size(); ++kind) {
        const auto& outcomes = held_out[kind];
        if (outcomes.empty()) continue;
        const ExampleKind& about = examples.kinds[kind];
        std::string line = about.shape == ExampleKind::Shape::whole
                               ? "whole plasmids"
                               : fmt::format("{}-{} bp", about.lengths.shortest, about.lengths.longest);
        line += combiner == Combiner::mob
                    ? fmt::format(": mean recall {:.3f}", Confusion(outcomes).mean_recall())
                    : fmt::format(": AUC {:.4f}", auc(outcomes, 1));
        line += fmt::format(", calibration error {:.3f}",
                            Calibration(outcomes, combiner == Combiner::mob ? class_count : 2).error());
        if (combiner == Combiner::screen) {
            line += fmt::format(", flags {:.3f} of chromosomes and {:.3f} of plasmids",
                                share_flagged(outcomes, 1, threshold), share_flagged(outcomes, 0, threshold));
        }
        line += fmt::format(", log loss {:.4f}", log_loss(outcomes));
        log::info(fmt::format("{}, held-out groups, {}", kind_of(combiner), line));
    }
}
}  // namespace

ModelWriter train_combiner(Combiner combiner, const CombinerExamples& examples,
                           std::span<const unsigned> fold_of_group, const ClassScores& groups,
                           const TrainingSettings& settings, ThreadPool& pool) {
    const PerceptronExamples& data = examples.data;
    // The screen has few chromosomes to learn from, and a second pass starts to learn them by heart.
    const std::size_t passes = combiner == Combiner::screen ? 1 : 2;
    // Made-up sequences and relatives are in no fold. Nor is anything in the fold past the last, whose
    // combiner is the result.
    const auto is_in = [&](std::size_t example, std::size_t fold) {
        const std::uint32_t group = examples.origins[example].group;
        return group != no_group && fold_of_group[group] == fold;
    };
    std::vector<ModelWriter> models(settings.folds + 1, ModelWriter(kind_of(combiner)));
    std::vector<ClassScores> scores(examples.origins.size());
    pool.for_each(models.size(), [&](std::size_t fold) {
        std::vector<std::int64_t> chosen;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (!is_in(i, fold)) chosen.push_back(static_cast<std::int64_t>(i));
        }
        torch_module()
            .fit_perceptron(data, chosen, {.passes = passes, .seed = settings.seed})
            .add_to(models[fold]);
        const Perceptron perceptron(ModelFile(models[fold]), data.inputs);
        const std::size_t width = data.rows * data.inputs;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (is_in(i, fold))
                probabilities(perceptron, {&data.features[i * width], width}, combiner, {&scores[i], 1});
        }
    });
    HeldOut held_out(examples.kinds.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const auto& origin = examples.origins[i];
        if (origin.group == no_group) continue;
        held_out[origin.kind].push_back(combiner == Combiner::mob
                                            ? Outcome{origin.truth, scores[i], data.weights[i]}
                                            : binary_outcome(origin.truth, scores[i][0], data.weights[i]));
    }

    ModelWriter& model = models.back();
    const auto set_threshold = [&](Prior prior, float threshold) {
        model.set(threshold_setting(combiner, prior), fmt::format("{:.2f}", threshold));
        log::info(
            fmt::format("{}: {} {:.2f}", kind_of(combiner), threshold_setting(combiner, prior), threshold));
    };
    // A score's distance from a half is half its lead.
    const float threshold = combiner == Combiner::screen  ? choose_cut_off(examples, held_out)
                            : combiner == Combiner::trans ? choose_lead(examples, held_out) / 2
                                                          : choose_lead(examples, held_out);
    log_figures(combiner, examples, held_out, threshold);
    set_threshold(Prior::equal, threshold);
    if (combiner == Combiner::mob)
        set_threshold(Prior::natural, choose_lead(examples, under_prior(held_out, groups)));
    model.set("feature_version", feature_version);
    model.set("fragments", settings.combiner_fragments);
    model.set("folds", settings.folds);
    return model;
}
}  // namespace plasmob
