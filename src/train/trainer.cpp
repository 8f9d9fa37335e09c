#include "plasmob/train/trainer.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <deque>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/evidence/references.hpp"
#include "plasmob/io/folder_update.hpp"
#include "plasmob/io/mapped_file.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/table_writer.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/scoring/survey.hpp"
#include "plasmob/train/check_markers.hpp"
#include "plasmob/train/extend.hpp"
#include "plasmob/train/train_combiner.hpp"
#include "plasmob/train/train_markers.hpp"
#include "plasmob/train/train_network.hpp"
#include "plasmob/train/train_sites.hpp"
#include "plasmob/train/train_sketches.hpp"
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

/// Stands for the plasmids, or all else, with their labels and groups.
std::string checksum_of(const LabelledSet& set, bool others) {
    std::uint64_t sum = 0;
    for (const LabelledSequence& sequence : set) {
        if (sequence.is_plasmid() == others) continue;
        const auto about = fmt::format("{} {} {}", sequence.id, sequence.label(), sequence.group);
        sum = XXH3_64bits_withSeed(about.data(), about.size(), sum);
        sum = XXH3_64bits_withSeed(sequence.bases.data(), sequence.bases.size(), sum);
    }
    return fmt::format("{:016x}", sum);
}

std::string file_name(std::string_view kind) {
    return model_path({}, kind).string();
}

/// A combiner holds for any references, but only for the very network and forests that it was fitted to.
bool is_fitted(std::string_view kind) {
    return kind == "trans" || kind == "mob";
}

std::size_t buckets_in(unsigned megabytes) {
    static_assert(sizeof(PlasmidBucket) == sizeof(ChromosomeBucket));
    return megabytes == 0 ? SIZE_MAX : megabytes * std::size_t{1'000'000} / sizeof(PlasmidBucket);
}

/// The probes owe nothing to the labelled set.
void make_sites(const TrainingJob& job, FolderUpdate& folder) {
    const std::string name = file_name(site_model_kind);
    if (!job.replicons.empty() || !job.orits.empty()) {
        train_sites(job.replicons, job.orits).write(folder.stage(name));
    } else if (job.part == site_model_kind) {
        throw UserError("sites.model needs probes; give --replicons, --orits or both");
    } else if (!fs::exists(folder.current(name))) {
        const fs::path path = model_path(model_folder({}), site_model_kind);
        if (!fs::exists(path))
            return log::warning("no probes were given, so no replicon or oriT will be found");
        const MappedFile shipped(path);
        OutputFile copy(folder.stage(name).string());
        copy.write(shipped.bytes());
        copy.commit();
    }
}

class Trainer {
public:
    Trainer(const TrainingJob& job, const LabelledSet& set, FolderUpdate& folder, ThreadPool& pool)
        : job_(job),
          set_(set),
          folder_(folder),
          pool_(pool),
          fold_of_group_(deal_folds(set, job.settings.folds, job.settings.seed)),
          checksums_{checksum_of(set, false), checksum_of(set, true)} {}

    void make(std::string_view kind) {
        log::info(fmt::format("training {}.model", kind));
        ModelWriter model = fit(kind);
        model.set("trained_on", trained_on(kind));
        model.set("seed", std::to_string(job_.settings.seed));
        model.write(folder_.stage(file_name(kind)));
        if (kind == "markers")
            check_markers(set_, MarkerIndex(ModelFile(model)), fold_profiles(), fold_of_group_, pool_);
    }

    /// Whether the folder has this combiner, fitted to a network or forests that are there no longer.
    [[nodiscard]] bool is_stale(const CombinerRecipe& recipe) const {
        const fs::path path = folder_.current(file_name(recipe.kind));
        if (!fs::exists(path) || !is_fitted(job_.part)) return false;
        const ModelFile combiner(path, recipe.kind);
        return combiner.settings().contains(job_.part) &&
               combiner.text(job_.part) != part(job_.part).checksum();
    }

    void write_manifest() {
        TableWriter table;
        table.text("id").text("length").text("mob").text("group").end_row();
        for (const LabelledSequence& sequence : set_) {
            table.text(sequence.id)
                .integer(std::ssize(sequence.bases))
                .text(sequence.label())
                .integer(sequence.group + 1)
                .end_row();
        }
        OutputFile file(folder_.stage("manifest.tsv").string());
        file.write(table.rows());
        file.commit();
    }

private:
    [[nodiscard]] const std::string& trained_on(std::string_view kind) const {
        return checksums_[kind == "chromosomes" ? 1 : 0];
    }

    ModelWriter fit(std::string_view kind) {
        if (kind == "markers") return train_markers(set_, pool_);
        if (kind == "sketches") return train_sketches(set_, pool_);
        if (kind == "words")
            return plasmid_words_.emplace(set_, buckets_in(job_.settings.word_megabytes), pool_).model();
        if (kind == "chromosomes")
            return other_words_.emplace(set_, buckets_in(job_.settings.chromosome_megabytes), pool_).model();
        for (const CombinerRecipe& recipe : combiner_recipes()) {
            if (kind == recipe.kind) return fit_combiner(recipe);
        }
        return fit_signature(kind, job_.settings.folds, job_.settings);
    }

    /// On all folds but one, or on all when `left_out` is past the last.
    [[nodiscard]] ModelWriter fit_signature(std::string_view kind, unsigned left_out,
                                            const TrainingSettings& settings) const {
        const Task task = kind == "trans" ? Task::trans : Task::mob;
        const ClassOf class_of = classes_for(task);
        const Sampler sampler(set_, class_names_for(task).size(), [&](const LabelledSequence& sequence) {
            return fold_of_group_[sequence.group] == left_out ? std::nullopt : class_of(sequence);
        });
        return task == Task::trans ? train_network(sampler, settings, pool_)
                                   : train_typer(sampler, settings, pool_);
    }

    /// A model in the output folder, made as this job would make it.
    [[nodiscard]] ModelFile part(std::string_view kind) const {
        ModelFile file(folder_.current(file_name(kind)), kind);
        if (file.text("trained_on") == trained_on(kind)) return file;
        throw UserError(
            fmt::format("{} was trained on other sequences or labels; run `plasmob train {}` on these first",
                        model_path(job_.output, kind).string(), kind));
    }

    /// For each fold, forests like those in the output folder that have not seen the fold.
    const std::vector<ModelFile>& fold_forests() {
        constexpr std::string_view kind = "mob";
        auto& files = fold_forests_;
        const ModelFile whole = part(kind);
        TrainingSettings settings = job_.settings;
        const auto setting = [&](std::string_view name) {
            return static_cast<unsigned>(whole.number(name, 1, UINT32_MAX));
        };
        settings.forest_fragments = setting("fragments");
        settings.trees = setting("trees");
        settings.leaves = setting("leaves");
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

    const std::vector<MarkerProfiles>& fold_profiles() {
        while (fold_profiles_.size() < job_.settings.folds)
            fold_profiles_.push_back(
                profiles_without_fold(set_, fold_of_group_, fold_profiles_.size(), pool_));
        return fold_profiles_;
    }

    /// The words behind a table in the output folder, thinned as it is.
    template <class Words>
    const Words& words_of(std::string_view kind, std::optional<Words>& words) {
        if (words) return *words;
        const ModelFile table = part(kind);
        if (!table.settings().contains("known_step"))
            throw UserError(
                fmt::format("{}.model is from plasmob 0.1.0; run `plasmob train {}` first", kind, kind));
        return words.emplace(set_, table.unchecked_array<PlasmidBucket>("buckets").size(), pool_);
    }

    ModelWriter fit_combiner(const CombinerRecipe& recipe) {
        const auto needs = [&](std::string_view kind) { return std::ranges::contains(recipe.parts, kind); };
        for (const std::string_view kind : recipe.parts) std::ignore = part(kind);
        std::deque<MobTyper> typers;
        if (needs("mob")) {
            for (const ModelFile& file : fold_forests())
                typers.emplace_back(file, recipe.features.most_trees);
        }
        std::optional<MarkerIndex> markers;
        if (needs("markers")) markers.emplace(part("markers"));
        // What the second step of a survey finds is for those that weigh its signatures.
        const auto profiles = needs("mob") ? std::span(fold_profiles()) : std::span<const MarkerProfiles>();
        const PlasmidWords& plasmid_words = words_of("words", plasmid_words_);
        const OtherWords* other_words =
            needs("chromosomes") ? &words_of("chromosomes", other_words_) : nullptr;
        const bool gene_layout = Features(recipe.features).needs(Extra::gene_layout);

        const auto observe_unseen = [&](SequenceView bases, std::uint32_t group) {
            const unsigned fold = group == no_group ? 0 : fold_of_group_[group];
            const WordsWithout words(plasmid_words, other_words, group);
            const Observers observers{.words = &words,
                                      .markers = markers ? &*markers : nullptr,
                                      .gene_layout = gene_layout,
                                      .left_out_group = group,
                                      .profiles = profiles.empty() ? nullptr : &profiles[fold],
                                      .typer = typers.empty() ? nullptr : &typers[fold]};
            const std::array molecule = {Molecule{bases}};
            return needs("mob") ? observe(observers, molecule[0], pool_)
                                : Survey(observers, molecule, pool_)[0];
        };
        TrainingSettings settings = job_.settings;
        settings.folds *= recipe.fold_factor;
        ModelWriter model = train_combiner(
            recipe, make_examples(recipe, set_, observe_unseen, settings, pool_),
            deal_folds(set_, settings.folds, settings.seed), groups_by_class(set_), settings, pool_);
        for (const std::string_view kind : recipe.parts) {
            if (is_fitted(kind)) model.set(kind, part(kind).checksum());
        }
        return model;
    }

    const TrainingJob& job_;
    const LabelledSet& set_;
    FolderUpdate& folder_;
    ThreadPool& pool_;
    std::vector<unsigned> fold_of_group_;
    std::array<std::string, 2> checksums_;
    std::vector<ModelFile> fold_forests_;
    std::vector<MarkerProfiles> fold_profiles_;
    std::optional<PlasmidWords> plasmid_words_;
    std::optional<OtherWords> other_words_;
};
}  // namespace

void train(const TrainingJob& job, const LabelledSet& set, ThreadPool& pool) {
    const bool has_chromosomes = std::ranges::contains(set, Origin::chromosome, &LabelledSequence::origin);
    std::vector<std::string_view> kinds;
    for (const std::string_view kind : model_kinds) {
        if (kind == site_model_kind) continue;
        const bool possible = has_chromosomes || (kind != "chromosomes" && kind != "screen");
        if (job.part == kind && !possible)
            throw UserError(fmt::format("{}.model needs sequences labelled `chromosome`", kind));
        if (job.part == kind || (job.part == "all" && possible)) kinds.push_back(kind);
    }
    if (job.part == "all") {
        // Faults that would otherwise show only after the long part of the work.
        std::ignore = torch_module();
        require_genes(set);
        if (!has_chromosomes)
            log::warning("no sequence is labelled `chromosome`, so these models will need --no-screen");
    }
    FolderUpdate folder(job.output);
    // What cannot be written is refused before the work.
    for (const std::string_view kind : kinds) std::ignore = folder.stage(file_name(kind));
    if (!job.fold_cache.empty()) make_folder(job.fold_cache);
    if (job.part == "all" || job.part == site_model_kind) make_sites(job, folder);
    if (job.part == site_model_kind) return folder.commit();

    Trainer trainer(job, set, folder, pool);
    for (const std::string_view kind : kinds) trainer.make(kind);
    for (const CombinerRecipe& recipe : combiner_recipes()) {
        if (trainer.is_stale(recipe)) trainer.make(recipe.kind);
    }
    for (const std::string_view kind : model_kinds) {
        if (job.part == "all" && kind != site_model_kind && !std::ranges::contains(kinds, kind))
            folder.remove(file_name(kind));
    }
    if (job.part == "all") {
        // What `extend` added was on top of the models that are now gone.
        for (const std::string_view kind : added_kinds) folder.remove(file_name(kind));
        folder.remove(added_manifest);
    }
    trainer.write_manifest();
    folder.commit();
}
}  // namespace plasmob
