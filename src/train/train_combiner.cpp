#include "plasmob/train/train_combiner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plasmob/base/log.hpp"
#include "plasmob/scoring/combiner.hpp"
#include "plasmob/train/cutoffs.hpp"

namespace plasmob {
namespace {
/// Makes the outputs those for equally common classes.
void undo_emphasis(PerceptronWeights& weights, const CombinerRecipe& recipe,
                   const CombinerExamples& examples) {
    if (recipe.emphasis.empty()) return;
    const std::size_t outputs = examples.data.outputs;
    const std::size_t width = weights.output.size() / outputs;
    const auto classes = std::span(examples.classes).last(outputs);
    for (std::size_t i = 0; i < outputs; ++i) {
        weights.output[(i + 1) * width - 1] -=
            std::log(recipe.emphasis[classes[i]] / recipe.emphasis[examples.classes[0]]);
    }
}

ModelWriter fit(const CombinerRecipe& recipe, const CombinerExamples& examples,
                std::span<const std::int64_t> chosen, std::uint64_t seed) {
    PerceptronFit how = recipe.fit;
    how.seed = seed;
    PerceptronWeights weights = torch_module().fit_perceptron(examples.data, chosen, how);
    undo_emphasis(weights, recipe, examples);
    ModelWriter model(recipe.kind);
    weights.add_to(model);
    std::vector<std::string_view> names;
    names.reserve(examples.classes.size());
    for (const std::size_t c : examples.classes) names.push_back(recipe.classes[c]);
    describe_combiner(model, recipe.features, names);
    return model;
}

void log_figures(const CombinerRecipe& recipe, const HeldOut& held_out) {
    for (const auto& [about, outcomes, sources] : held_out.kinds) {
        if (outcomes.empty()) continue;
        const std::string band = about.form == ExampleKind::Form::whole
                                     ? "whole"
                                     : fmt::format("{}-{} bp", about.lengths.shortest, about.lengths.longest);
        log::info(fmt::format(
            "{}, held-out groups, {}: mean recall {:.3f}, AUC of {} {:.4f}, calibration error {:.3f}, log "
            "loss {:.4f}",
            recipe.kind, band, Confusion(outcomes).mean_recall(), recipe.classes[0], auc(outcomes, 0),
            Calibration(outcomes, recipe.classes.size()).error(), log_loss(outcomes)));
    }
}
}  // namespace

ModelWriter train_combiner(const CombinerRecipe& recipe, const CombinerExamples& examples,
                           std::span<const unsigned> fold_of_group, const ClassScores& groups,
                           const TrainingSettings& settings, ThreadPool& pool) {
    const PerceptronExamples& data = examples.data;
    // Made-up sequences and relatives are in no fold. Nor is anything in the fold past the last, whose
    // combiner is the result.
    const auto is_in = [&](std::size_t example, std::size_t fold) {
        const std::uint32_t group = examples.sources[example].group;
        return group != no_group && fold_of_group[group] == fold;
    };
    std::vector<ModelWriter> models(settings.folds + 1, ModelWriter(recipe.kind));
    std::vector<ClassScores> scores(examples.sources.size());
    pool.for_each(models.size(), [&](std::size_t fold) {
        std::vector<std::int64_t> chosen;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (!is_in(i, fold)) chosen.push_back(static_cast<std::int64_t>(i));
        }
        models[fold] = fit(recipe, examples, chosen, settings.seed);
        const Combiner combiner(ModelFile(models[fold]), recipe.classes);
        const std::size_t width = data.rows * data.inputs;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (is_in(i, fold)) combiner.weigh({&data.features[i * width], width}, {&scores[i], 1});
        }
    });

    HeldOut held_out{.kinds = {}, .groups = groups};
    for (const ExampleKind& kind : recipe.examples) held_out.kinds.push_back({kind, {}, {}});
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const ExampleSource& source = examples.sources[i];
        if (source.group == no_group) continue;
        std::ranges::replace_if(scores[i], [](float score) { return std::isnan(score); }, 0);
        const float emphasis = recipe.emphasis.empty() ? 1 : recipe.emphasis[source.truth];
        held_out.kinds[source.kind].outcomes.push_back({source.truth, scores[i], data.weights[i] / emphasis});
        held_out.kinds[source.kind].sources.push_back(source);
    }
    log_figures(recipe, held_out);
    ModelWriter& model = models.back();
    recipe.choose_cutoffs(held_out, model);
    model.set("fragments", settings.combiner_fragments);
    model.set("folds", settings.folds);
    return model;
}
}  // namespace plasmob
