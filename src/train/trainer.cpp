#include "plasmob/train/trainer.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <deque>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/table_writer.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/scoring/combiner.hpp"
#include "plasmob/train/train_combiner.hpp"
#include "plasmob/train/train_markers.hpp"
#include "plasmob/train/train_network.hpp"
#include "plasmob/train/train_typer.hpp"
#include "plasmob/train/training_words.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw UserError(fmt::format("{}: cannot make the folder: {}", folder.string(), error.message()));
}

/// Stands for the plasmids, or the chromosomes, with their labels and groups.
std::string checksum_of(const LabelledSet& set, bool chromosomes) {
    std::uint64_t sum = 0;
    for (const LabelledSequence& sequence : set) {
        if (sequence.chromosome != chromosomes) continue;
        const auto about = fmt::format("{} {} {}", sequence.id, sequence.label(), sequence.group);
        sum = XXH3_64bits_withSeed(about.data(), about.size(), sum);
        sum = XXH3_64bits_withSeed(sequence.bases.data(), sequence.bases.size(), sum);
    }
    return fmt::format("{:016x}", sum);
}

class Trainer {
public:
    Trainer(const TrainingJob& job, const LabelledSet& set, ThreadPool& pool)
        : job_(job),
          set_(set),
          pool_(pool),
          fold_of_group_(deal_folds(set, job.settings.folds, job.settings.seed)),
          checksums_{checksum_of(set, false), checksum_of(set, true)} {}

    void make(std::string_view kind) {
        log::info(fmt::format("training {}.model", kind));
        ModelWriter model = fit(kind);
        model.set("trained_on", trained_on(kind));
        model.set("seed", std::to_string(job_.settings.seed));
        model.write(model_path(job_.output, kind));
        if (kind == "markers") check_markers(set_, MarkerIndex(ModelFile(model)), pool_);
    }

    void write_manifest() const {
        TableWriter table;
        table.text("id").text("length").text("mob").text("group").end_row();
        for (const LabelledSequence& sequence : set_) {
            table.text(sequence.id)
                .integer(std::ssize(sequence.bases))
                .text(sequence.label())
                .integer(sequence.group + 1)
                .end_row();
        }
        OutputFile file((job_.output / "manifest.tsv").string());
        file.write(table.rows());
        file.commit();
    }

private:
    [[nodiscard]] const std::string& trained_on(std::string_view kind) const {
        return checksums_[kind == "chromosomes" ? 1 : 0];
    }

    ModelWriter fit(std::string_view kind) {
        if (kind == "markers") return train_markers(set_);
        if (kind == "words") return words(false).plasmid_model();
        if (kind == "chromosomes") return words(true).chromosome_model();
        for (const Combiner combiner : {Combiner::mob, Combiner::trans, Combiner::screen}) {
            if (kind == kind_of(combiner)) return fit_combiner(combiner);
        }
        return fit_signature(kind, job_.settings.folds, job_.settings);
    }

    /// On all folds but one, or on all when `left_out` is past the last.
    [[nodiscard]] ModelWriter fit_signature(std::string_view kind, unsigned left_out,
                                            const TrainingSettings& settings) const {
        const Task task = kind == "trans" ? Task::trans : Task::mob;
        const ClassOf class_of = classes_for(task);
        const Sampler sampler(set_, class_count_for(task), [&](const LabelledSequence& sequence) {
            return fold_of_group_[sequence.group] == left_out ? std::nullopt : class_of(sequence);
        });
        return task == Task::trans ? train_network(sampler, settings, pool_)
                                   : train_typer(sampler, settings, pool_);
    }

    /// A model in the output folder, made as this job would make it.
    [[nodiscard]] ModelFile part(std::string_view kind) const {
        ModelFile file = open_model(job_.output, kind);
        if (file.text("trained_on") == trained_on(kind)) return file;
        throw UserError(
            fmt::format("{} was trained on other sequences or labels; run `plasmob train {}` on these first",
                        model_path(job_.output, kind).string(), kind));
    }

    /// For each fold, a model like the one in the output folder that has not seen the fold.
    const std::vector<ModelFile>& fold_models(std::string_view kind) {
        auto& files = fold_models_[kind];
        const ModelFile whole = part(kind);
        TrainingSettings settings = job_.settings;
        const auto setting = [&](std::string_view name) {
            return static_cast<unsigned>(whole.number(name, 1, UINT32_MAX));
        };
        if (kind == "trans") {
            // The combiner leans little on the network, which is the slowest part to train.
            settings.network_fragments = setting("fragments") / 5 * 2;
        } else {
            settings.forest_fragments = setting("fragments");
            settings.trees = setting("trees");
            settings.leaves = setting("leaves");
        }
        for (auto fold = static_cast<unsigned>(files.size()); fold < settings.folds; ++fold) {
            const fs::path cached =
                job_.fold_cache / fmt::format("{}.{}.seed-{}.{}-of-{}.model", kind, whole.checksum(),
                                              settings.seed, fold + 1, settings.folds);
            if (!job_.fold_cache.empty() && fs::exists(cached)) {
                files.emplace_back(cached, kind);
                continue;
            }
            log::info(fmt::format("training {} without fold {} of {}", kind, fold + 1, settings.folds));
            const ModelWriter model = fit_signature(kind, fold, settings);
            if (!job_.fold_cache.empty()) model.write(cached);
            files.emplace_back(model);
        }
        return files;
    }

    const TrainingWords& words(bool with_chromosomes) {
        if (!words_ || with_chromosomes != words_have_chromosomes_)
            words_.emplace(set_, with_chromosomes, pool_);
        words_have_chromosomes_ = with_chromosomes;
        return *words_;
    }

    ModelWriter fit_combiner(Combiner combiner) {
        ModelSettings checksums;
        for (const std::string_view kind : parts_of(combiner)) checksums.emplace(kind, part(kind).checksum());
        const bool is_screen = combiner == Combiner::screen;
        std::deque<LookupNetwork> networks;
        std::deque<MobTyper> typers;
        std::optional<MarkerIndex> markers;
        if (combiner == Combiner::trans) {
            for (const ModelFile& file : fold_models("trans")) networks.emplace_back(file);
        }
        if (!is_screen) {
            for (const ModelFile& file : fold_models("mob")) typers.emplace_back(file);
            markers.emplace(part("markers"));
        }
        const TrainingWords& all_words = words(is_screen);

        const auto observe_unseen = [&](SequenceView bases, std::uint32_t group) {
            const unsigned fold = group == no_group ? 0 : fold_of_group_[group];
            const TrainingWords::Without other_words(all_words, group);
            return observe(
                {networks.empty() ? nullptr : &networks[fold], typers.empty() ? nullptr : &typers[fold],
                 &other_words, markers ? &*markers : nullptr, group},
                bases, false, pool_);
        };
        ModelWriter model =
            train_combiner(combiner, make_examples(combiner, set_, observe_unseen, job_.settings, pool_),
                           fold_of_group_, groups_by_class(set_), job_.settings, pool_);
        for (const auto& [kind, checksum] : checksums) model.set(kind, checksum);
        return model;
    }

    const TrainingJob& job_;
    const LabelledSet& set_;
    ThreadPool& pool_;
    std::vector<unsigned> fold_of_group_;
    std::array<std::string, 2> checksums_;
    std::map<std::string_view, std::vector<ModelFile>> fold_models_;
    std::optional<TrainingWords> words_;
    bool words_have_chromosomes_ = false;
};
}  // namespace

void train(const TrainingJob& job, const LabelledSet& set, ThreadPool& pool) {
    const bool has_chromosomes = std::ranges::any_of(set, &LabelledSequence::chromosome);
    std::vector<std::string_view> kinds;
    for (const std::string_view kind : model_kinds) {
        const bool possible = has_chromosomes || (kind != "chromosomes" && kind != "screen");
        if (job.part == kind && !possible)
            throw UserError(fmt::format("{}.model needs sequences labelled `chromosome`", kind));
        if (job.part == kind || (job.part == "all" && possible)) kinds.push_back(kind);
    }
    if (job.part == "all") {
        // Faults that would otherwise show only after the long part of the work.
        std::ignore = torch_module();
        if (std::ranges::all_of(set, [](const LabelledSequence& one) { return one.genes.empty(); }))
            std::ignore = train_markers(set);
        if (!has_chromosomes)
            log::warning("no sequence is labelled `chromosome`, so these models will need --no-screen");
    }
    make_folder(job.output);
    if (!job.fold_cache.empty()) make_folder(job.fold_cache);

    Trainer trainer(job, set, pool);
    for (const std::string_view kind : kinds) trainer.make(kind);
    trainer.write_manifest();
}
}  // namespace plasmob
