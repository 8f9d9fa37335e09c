#include "plasmob/train/train_recon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/recon/draft_scorer.hpp"
#include "plasmob/recon/origin_features.hpp"
#include "plasmob/recon/pair_features.hpp"
#include "plasmob/train/boosting.hpp"
#include "plasmob/train/draft_labels.hpp"

namespace plasmob {
namespace {
using Place = ContigLabel::Place;

struct LabelledDraft {
    Draft draft;
    std::vector<ContigLabel> labels;
    Isolate isolate;
    FeatureTable origin_rows;
    /// By an origin model that has not seen this isolate.
    std::vector<float> chances = {};
    BoostingExamples pairs = {};
};

/// Makes it what a file of that kind would give.
void reduce_to(DraftKind kind, Draft& draft) {
    draft.kind = kind;
    if (!kind.links) draft.graph = AssemblyGraph(draft.contigs.size(), {});
    for (DraftContig& contig : draft.contigs) {
        if (!kind.depths) contig.depth.reset();
        if (kind.links) continue;
        contig.shape = shape_of({contig.id, contig.bases}, TopologyChoice::automatic);
        contig.whole = contig.shape.topology == Topology::circular;
    }
}

LabelledDraft load(const std::string& path, const DraftLabels& labels, DraftKind kind,
                   const DraftScorer& scorer, ThreadPool& pool) {
    Draft draft = read_draft(path, TopologyChoice::automatic);
    const auto listed = labels.find(sample_name(path));
    if (listed == labels.end())
        throw UserError(fmt::format("{}: the labels have no isolate {}", path, excerpt(sample_name(path))));
    if (!draft.kind.links || !draft.kind.depths)
        throw UserError(fmt::format("{}: training needs an assembly graph with links and depths", path));
    std::vector<ContigLabel> own;
    for (const DraftContig& contig : draft.contigs) {
        const auto label = listed->second.find(contig.id);
        own.push_back(label == listed->second.end() ? ContigLabel() : label->second);
    }
    reduce_to(kind, draft);
    scorer.call(draft, pool);
    Isolate isolate(draft);
    FeatureTable rows = origin_features(draft, isolate);
    return {std::move(draft), std::move(own), std::move(isolate), std::move(rows)};
}

void add_origin_examples(const LabelledDraft& one, BoostingExamples& examples) {
    for (ContigNumber i = 0; i < one.labels.size(); ++i) {
        const Place place = one.labels[i].place;
        const DraftContig& contig = one.draft.contigs[i];
        if (place == Place::unknown || !contig.call.origin) continue;
        const float weight = std::min(1.0F, contig.own_length / 1000.0F);
        examples.add(one.origin_rows, i,
                     place == Place::both      ? 0.5F
                     : place == Place::plasmid ? 1
                                               : 0,
                     weight);
    }
}

void add_pair_examples(const LabelledDraft& one, BoostingExamples& examples) {
    for (std::size_t row = 0; row < one.pairs.targets.size(); ++row)
        examples.add(one.pairs.features, row, one.pairs.targets[row], one.pairs.weights[row]);
}

void describe_pairs(LabelledDraft& one) {
    std::vector<ContigNumber> contigs;
    std::vector<float> weights;
    float total = 0;
    for (ContigNumber i = 0; i < one.labels.size(); ++i) {
        const DraftContig& contig = one.draft.contigs[i];
        if (one.labels[i].place != Place::plasmid || one.labels[i].plasmids.empty() || contig.whole ||
            contig.own_length < shortest_founder / 2)
            continue;
        contigs.push_back(i);
        total += weights.emplace_back(std::sqrt(contig.own_length));
    }
    PairFeatures features(one.draft, one.isolate, one.chances);
    // An isolate counts by its contigs, and not by their pairs, or a few broken ones would be all that
    // counts.
    const float scale = 3.0F * contigs.size() / (total * total);
    for (std::size_t i = 0; i < contigs.size(); ++i) {
        const FeatureTable rows = features.of(contigs[i], std::span(contigs).first(i));
        const auto& own = one.labels[contigs[i]].plasmids.names();
        for (std::size_t k = 0; k < i; ++k) {
            const bool together =
                std::ranges::find_first_of(own, one.labels[contigs[k]].plasmids.names()) != own.end();
            one.pairs.add(rows, k, together ? 1 : 0, scale * weights[i] * weights[k]);
        }
    }
}

/// A model for each fold, fitted to the other folds, and last one fitted to all.
std::vector<BoostedTrees> fit_folds(std::span<const LabelledDraft> drafts,
                                    void (*add_examples)(const LabelledDraft&, BoostingExamples&),
                                    const BoostingSettings& how, const TrainingSettings& settings,
                                    ThreadPool& pool) {
    std::vector<BoostedTrees> models(settings.folds + 1);
    pool.for_each(models.size(), [&](std::size_t fold) {
        BoostingExamples examples;
        for (std::size_t i = 0; i < drafts.size(); ++i) {
            if (i % settings.folds != fold) add_examples(drafts[i], examples);
        }
        if (examples.targets.empty())
            throw UserError(
                "too few labelled drafts: two or more, in different folds, must have plasmids in pieces");
        models[fold] = fit_boosted_trees(examples, how, settings.seed);
    });
    return models;
}

ReconModel fit(std::span<LabelledDraft> drafts, const DraftScorer& scorer, const TrainingSettings& settings,
               ThreadPool& pool) {
    const auto origin = fit_folds(drafts, add_origin_examples, {.trees = 300}, settings, pool);
    pool.for_each(drafts.size(), [&](std::size_t i) {
        LabelledDraft& one = drafts[i];
        one.chances = plasmid_chances(one.draft, one.origin_rows, origin[i % settings.folds]);
        std::vector<ContigNumber> contigs;
        for (ContigNumber contig = 0; contig < one.labels.size(); ++contig) {
            if (one.labels[contig].place == Place::plasmid || one.chances[contig] >= least_plasmid_chance)
                contigs.push_back(contig);
        }
        scorer.add_plasmid_answers(one.draft, contigs, pool);
        describe_pairs(one);
    });
    const auto pairs = fit_folds(drafts, add_pair_examples, {.trees = 200}, settings, pool);

    ReconFigures figures;
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const LabelledDraft& one = drafts[i];
        figures.add(one.draft, one.labels,
                    group_contigs(one.draft, one.isolate, one.chances, pairs[i % settings.folds]));
    }
    log::info(fmt::format("recon, held-out isolates, {}: contig F1 {:.3f}, bin F1 {:.3f}",
                          name_of(drafts[0].draft.kind), figures.contig_f1(), figures.bin_f1()));
    return {origin.back(), pairs.back()};
}
}  // namespace

void train_recon(const std::vector<std::string>& drafts, std::span<const std::string> labels,
                 const std::filesystem::path& folder, const TrainingSettings& settings, ThreadPool& pool) {
    const DraftLabels truth = read_draft_labels(labels);
    if (!std::filesystem::exists(model_path(folder, "screen"))) {
        throw UserError(
            fmt::format("{}: recon is fitted to the scores of the other models, so train or copy them into "
                        "this folder first",
                        folder.string()));
    }
    const DraftScorer scorer({.task = Task::classify, .models = folder});
    ModelWriter model(recon_model_kind);
    for (const DraftKind kind : draft_kinds) {
        std::vector<LabelledDraft> loaded;
        loaded.reserve(drafts.size());
        for (const std::string& path : drafts) loaded.push_back(load(path, truth, kind, scorer, pool));
        fit(loaded, scorer, settings, pool).add_to(model, kind);
    }
    model.set("isolates", drafts.size());
    model.write(model_path(folder, recon_model_kind));
}
}  // namespace plasmob
