#include "plasmob/train/evaluation.hpp"

#include <fmt/core.h>

#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/mob/typer.hpp"
#include "plasmob/train/metrics.hpp"
#include "plasmob/train/sampler.hpp"

namespace plasmob {
namespace {
/// Those of both papers.
constexpr std::array<LengthBand, 6> bands = {
    {{100, 400}, {401, 800}, {801, 1200}, {1201, 1600}, {3000, 4000}, {5000, 10'000}}};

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
        const Calibration calibration(outcomes, class_count_for(task_));
        row("accuracy", confusion.accuracy());
        row("kappa", confusion.kappa());
        row("mean_recall", confusion.mean_recall());
        row("calibration_error", calibration.error());
        for (std::size_t c = 0; c < class_count_for(task_); ++c) {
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
        return task_ == Task::mob ? class_name(of_class) : trans_class_name(of_class == 1);
    }

    void write_class(std::span<const Outcome> outcomes, const Confusion& confusion, std::size_t c) {
        row("recall", confusion.recall(c), name(c));
        row("precision", confusion.precision(c), name(c));
        row("f1", confusion.f1(c), name(c));
        row("balanced_accuracy", confusion.balanced_accuracy(c), name(c));
        row("harmonic_mean", confusion.harmonic_mean(c), name(c));
        row("auc", auc(outcomes, c), name(c));
        for (std::size_t called = 0; called < class_count_for(task_); ++called) {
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
}  // namespace

void evaluate(const ScorerSettings& scorer_settings, const LabelledSet& set,
              const EvaluationSettings& settings, ThreadPool& pool, TableWriter& table) {
    const Task task = scorer_settings.task;
    const std::size_t classes = class_count_for(task);
    const ClassOf class_of = classes_for(task);
    const Sampler sampler(set, classes, class_of);
    const Scorer scorer(scorer_settings);
    const bool natural = task == Task::mob && prior_of(scorer_settings) == Prior::natural;
    const auto weight_of = [&](std::size_t c) {
        return natural ? static_cast<double>(sampler.groups(c)) : 1.0;
    };

    Progress progress("length bands", bands.size() + 1);
    const auto report = [&](std::string band, std::span<const Trial> trials) {
        std::vector<Subject> subjects(trials.size());
        for (std::size_t i = 0; i < trials.size(); ++i) subjects[i].bases = trials[i].bases;
        const std::vector<Call> calls = scorer.call(subjects, pool);
        std::vector<Outcome> outcomes;
        double all = 0;
        double set_aside = 0;
        double kept = 0;
        double right = 0;
        for (std::size_t i = 0; i < trials.size(); ++i) {
            if (!calls[i].scores) continue;
            const auto [bases, truth, weight] = trials[i];
            outcomes.push_back(task == Task::mob ? Outcome{truth, *calls[i].scores, weight}
                                                 : binary_outcome(truth, (*calls[i].scores)[0], weight));
            all += weight;
            if (calls[i].label == chromosomal_class) set_aside += weight;
            if (calls[i].label == chromosomal_class || calls[i].label == uncertain_class) continue;
            kept += weight;
            if (outcomes.back().best() == truth) right += weight;
        }
        progress.advance();
        if (outcomes.empty()) return;
        BandWriter writer(table, task, std::move(band));
        writer.count("sequences", outcomes.size());
        writer.row("called_chromosomal", set_aside / all);
        writer.write(outcomes, {kept / all, right / kept});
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
    for (const auto [shortest, longest] : bands) {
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
