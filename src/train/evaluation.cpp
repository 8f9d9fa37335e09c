#include "plasmob/train/evaluation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/mob/typer.hpp"
#include "plasmob/train/metrics.hpp"
#include "plasmob/train/sampler.hpp"

namespace plasmob {
namespace {
/// Those of both papers.
constexpr std::array<LengthBand, 6> bands = {
    {{100, 400}, {401, 800}, {801, 1200}, {1201, 1600}, {3000, 4000}, {5000, 10'000}}};
/// Those of a metagenome's contigs.
constexpr std::array<LengthBand, 4> origin_bands = {
    {{500, 1000}, {1001, 3000}, {3001, 10'000}, {10'001, 35'000}}};

struct Trial {
    SequenceView bases;
    std::size_t truth;
    double weight;
};

class BandWriter {
public:
    BandWriter(TableWriter& table, Task task, std::string band)
        : table_(table), task_(task), band_(std::move(band)) {}

    void write(std::span<const Outcome> outcomes, Kept kept_as_run) {
        const Confusion confusion(outcomes);
        const Calibration calibration(outcomes, class_names_for(task_).size());
        row("accuracy", confusion.accuracy());
        row("kappa", confusion.kappa());
        row("mean_recall", confusion.mean_recall());
        row("calibration_error", calibration.error());
        for (std::size_t c = 0; c < class_names_for(task_).size(); ++c) {
            if (confusion.truly(c) > 0) write_class(outcomes, confusion, c);
        }
        for (std::size_t i = 0; i < calibration.bins.size(); ++i) {
            const auto& bin = calibration.bins[i];
            if (bin.weight == 0) continue;
            const auto range = fmt::format("{:.1f}-{:.1f}", i / 10.0, (i + 1) / 10.0);
            row("calibration_share", bin.weight / confusion.total(), {}, range);
            row("calibration_stated", bin.stated / bin.weight, {}, range);
            row("calibration_true", bin.came_true / bin.weight, {}, range);
        }
        // A score's distance from a half is half its lead.
        const float lead_per_threshold = task_ == Task::trans ? 2 : 1;
        write_kept(kept_as_run, "as_run");
        for (int tenths = 0; tenths < 10; ++tenths) {
            const float lead = static_cast<float>(tenths) / 10;
            write_kept(kept_at(outcomes, lead), fmt::format("{:.2f}", lead / lead_per_threshold));
        }
    }

    void write(const OriginCalls& calls) {
        for (std::size_t c = 0; c < origin_count; ++c) {
            const auto origin = static_cast<Origin>(c);
            for (std::size_t called = 0; called <= origin_count; ++called)
                row("called", calls.share(origin, static_cast<Origin>(called)), name(c),
                    origin_names[called]);
            row("metagenome_precision", calls.precision(origin), name(c));
        }
    }

    void count(std::string_view measure, std::size_t value) {
        table_.text(band_).text(measure).na().na().integer(value).end_row();
    }

    void row(std::string_view measure, double value, std::string_view of_class = {},
             std::string_view at = {}) {
        table_.text(band_)
            .text(measure)
            .text_or_na(of_class)
            .text_or_na(at)
            .number(value, score_decimals)
            .end_row();
    }

private:
    [[nodiscard]] std::string_view name(std::size_t of_class) const {
        return class_names_for(task_)[of_class];
    }

    void write_class(std::span<const Outcome> outcomes, const Confusion& confusion, std::size_t c) {
        row("recall", confusion.recall(c), name(c));
        row("precision", confusion.precision(c), name(c));
        row("f1", confusion.f1(c), name(c));
        row("balanced_accuracy", confusion.balanced_accuracy(c), name(c));
        row("harmonic_mean", confusion.harmonic_mean(c), name(c));
        row("auc", auc(outcomes, c), name(c));
        for (std::size_t called = 0; called < class_names_for(task_).size(); ++called) {
            row("confusion", confusion.cells[c][called] / confusion.truly(c), name(c), name(called));
        }
    }

    void write_kept(Kept kept, std::string_view threshold) {
        row("kept", kept.share, {}, threshold);
        row("kept_right", kept.right, {}, threshold);
    }

    TableWriter& table_;
    Task task_;
    std::string band_;
};

/// Nothing for a sequence that got no scores.
std::optional<Outcome> outcome_of(const Call& call, Task task, const Trial& trial) {
    if (task == Task::trans && call.trans)
        return binary_outcome(trial.truth, call.trans->score, trial.weight);
    if (task == Task::mob && call.mob) return Outcome{trial.truth, call.mob->scores, trial.weight};
    if (task != Task::classify || !call.origin_scores) return std::nullopt;
    Outcome outcome{trial.truth, {}, trial.weight};
    std::ranges::transform(*call.origin_scores, outcome.scores.begin(),
                           [](float score) { return std::isnan(score) ? 0 : score; });
    return outcome;
}

void write_band(BandWriter writer, Task task, std::span<const Trial> trials, std::span<const Call> calls) {
    std::vector<Outcome> outcomes;
    OriginCalls origins;
    double all = 0;
    double set_aside = 0;
    double kept = 0;
    double right = 0;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        const Call& call = calls[i];
        const auto outcome = outcome_of(call, task, trials[i]);
        if (!outcome) continue;
        outcomes.push_back(*outcome);
        all += outcome->weight;
        if (call.is_no_plasmid()) set_aside += outcome->weight;
        if (task == Task::classify) origins.add(static_cast<Origin>(outcome->truth), call.origin.value());
        const auto label = task == Task::classify ? name_of(call.origin.value()) : label_of(call, task);
        if (label == uncertain_class || (task != Task::classify && call.is_no_plasmid())) continue;
        kept += outcome->weight;
        if (label == class_names_for(task)[outcome->truth]) right += outcome->weight;
    }
    if (outcomes.empty()) return;
    writer.count("sequences", outcomes.size());
    writer.row("called_chromosomal", set_aside / all);
    writer.write(outcomes, {kept / all, right / kept});
    if (task == Task::classify) writer.write(origins);
}
}  // namespace

void evaluate(const ScorerSettings& scorer_settings, const LabelledSet& set,
              const EvaluationSettings& settings, ThreadPool& pool, TableWriter& table) {
    const Task task = scorer_settings.task;
    const std::size_t classes = class_names_for(task).size();
    const ClassOf class_of = classes_for(task);
    const Sampler sampler(set, classes, class_of);
    ScorerSettings answering_all = scorer_settings;
    answering_all.answer_all = task != Task::classify;
    const Scorer scorer(answering_all);
    const bool natural = task == Task::mob && scorer_settings.chosen_prior() == Prior::natural;
    const auto weight_of = [&](std::size_t c) {
        return natural ? static_cast<double>(sampler.groups(c)) : 1.0;
    };

    const auto lengths = task == Task::classify ? std::span<const LengthBand>(origin_bands) : bands;
    Progress progress("length bands", lengths.size() + 1);
    const auto report = [&](std::string band, std::span<const Trial> trials) {
        std::vector<Query> queries;
        for (const Trial& trial : trials) queries.push_back({trial.bases});
        write_band({table, task, std::move(band)}, task, trials, scorer.call(queries, pool));
        progress.advance();
    };

    std::vector<Trial> wholes;
    std::set<std::pair<std::size_t, std::uint32_t>> taken;
    for (const LabelledSequence& sequence : set) {
        const auto c = class_of(sequence);
        if (c && taken.emplace(*c, sequence.group).second)
            wholes.push_back({sequence.bases, *c, weight_of(*c) / sampler.groups(*c)});
    }
    if (wholes.empty())
        throw UserError("no plasmid has a label that can be scored; for mob, that is one class");

    table.text("band").text("measure").text("class").text("at").text("value").end_row();
    Random random(settings.seed);
    for (const auto [shortest, longest] : lengths) {
        std::vector<Trial> trials;
        for (std::size_t c = 0; c < classes; ++c) {
            for (unsigned i = 0; i < settings.fragments && sampler.groups(c, shortest) > 0; ++i) {
                trials.push_back({sampler.piece(random, c, shortest, longest).bases, c, weight_of(c)});
            }
        }
        report(fmt::format("{}-{}", shortest, longest), trials);
    }
    report("whole", wholes);
}
}  // namespace plasmob
