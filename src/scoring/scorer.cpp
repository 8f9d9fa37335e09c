#include "plasmob/scoring/scorer.hpp"

#include <fmt/core.h>

#include <map>

#include "plasmob/base/error.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/model/torch_module.hpp"
#include "plasmob/scoring/combiner.hpp"
#include "plasmob/scoring/composition.hpp"

namespace plasmob {
namespace {
Combiner combiner_of(Task task) {
    return task == Task::trans ? Combiner::trans : Combiner::mob;
}

/// The files of a model folder, each opened once.
class ModelSet {
public:
    explicit ModelSet(const std::filesystem::path& requested) : folder_(model_folder(requested)) {}

    const ModelFile& operator[](std::string_view kind) {
        const auto found = files_.find(kind);
        return found != files_.end() ? found->second
                                     : files_.emplace(kind, open_model(folder_, kind)).first->second;
    }

    /// `remedy` is the option that does without this combiner.
    const ModelFile& combiner(Combiner which, std::string_view remedy) {
        const auto path = model_path(folder_, kind_of(which));
        if (!std::filesystem::exists(path)) {
            throw UserError(fmt::format("{}: no such model; make it with `plasmob train {}`, or use {}",
                                        path.string(), kind_of(which), remedy));
        }
        const ModelFile& file = (*this)[kind_of(which)];
        std::ignore = file.number("feature_version", feature_version, feature_version);
        for (const std::string_view part : parts_of(which)) {
            if (file.text(part) == (*this)[part].checksum()) continue;
            throw UserError(fmt::format(
                "{}: fitted to another {}.model than the one beside it; run `plasmob train {}` again",
                path.string(), part, kind_of(which)));
        }
        return file;
    }

private:
    std::filesystem::path folder_;
    std::map<std::string_view, ModelFile> files_;
};

float threshold_from(ModelSet& files, const ScorerSettings& settings) {
    if (settings.threshold || settings.signature_only) return settings.threshold.value_or(0);
    const Combiner which = combiner_of(settings.task);
    const ModelFile& file = files.combiner(which, "--signature-only");
    return static_cast<float>(file.number(threshold_setting(which, prior_of(settings)), 0, 1));
}

ClassScores weigh(const Perceptron& perceptron, Combiner which, const Observations& seen) {
    thread_local std::vector<float> features;
    make_features(which, seen, features);
    return probabilities(perceptron, features, which);
}
}  // namespace

Prior prior_of(const ScorerSettings& settings) {
    return settings.prior.value_or(settings.signature_only ? Prior::equal : Prior::natural);
}

float threshold_of(const ScorerSettings& settings) {
    if (settings.threshold || settings.signature_only) return settings.threshold.value_or(0);
    ModelSet files(settings.models);
    return threshold_from(files, settings);
}

struct Scorer::Models {
    Task task;
    float threshold = 0;
    /// Unless the threshold asked for is 0, sequence without signal is uncertain whatever it scores.
    bool doubts_noise;
    std::unique_ptr<Network> network;
    std::optional<MobTyper> typer;
    std::optional<ClassScores> natural_prior;
    std::optional<WordTable> words;
    std::optional<MarkerIndex> markers;
    std::optional<Perceptron> combiner;
    std::optional<Perceptron> screen;
    float screen_cut_off = 1;

    explicit Models(const ScorerSettings& settings)
        : task(settings.task), doubts_noise(!settings.signature_only && settings.threshold != 0.0F) {
        ModelSet files(settings.models);
        if (task == Task::trans) {
            network = settings.backend == Backend::torch ? torch_module().dense_network(files["trans"])
                                                         : std::make_unique<LookupNetwork>(files["trans"]);
        }
        if (task == Task::mob || !settings.signature_only) typer.emplace(files["mob"]);
        if (task == Task::mob && prior_of(settings) == Prior::natural) {
            std::ranges::copy(files["mob"].array<float>("groups", class_count),
                              natural_prior.emplace().begin());
        }
        threshold = threshold_from(files, settings);
        if (settings.signature_only) return;

        combiner.emplace(files.combiner(combiner_of(task), "--signature-only"), inputs_of(combiner_of(task)));
        if (settings.screen) {
            const ModelFile& file = files.combiner(Combiner::screen, "--no-screen");
            screen.emplace(file, inputs_of(Combiner::screen));
            screen_cut_off = static_cast<float>(file.number("threshold", 0, 1));
        }
        words.emplace(files["words"], screen ? std::optional(files["chromosomes"]) : std::nullopt);
        markers.emplace(files["markers"]);
    }

    [[nodiscard]] Observers observers() const {
        return {network.get(), typer ? &*typer : nullptr, words ? &*words : nullptr,
                markers ? &*markers : nullptr};
    }

    [[nodiscard]] ClassScores scores_of(const Observations& seen) const {
        const ClassScores scores = combiner              ? weigh(*combiner, combiner_of(task), seen)
                                   : task == Task::trans ? ClassScores{seen.trans.score()}
                                                         : seen.mob.scores();
        return natural_prior ? with_prior(scores, *natural_prior) : scores;
    }

    [[nodiscard]] Call call_from(const Observations& seen, bool complete) const {
        Call call;
        if ((network && seen.trans.weight == 0) || (typer && seen.mob.tetramers.total == 0)) {
            call.note = "unknown bases leave no stretch long enough to score";
            return call;
        }
        call.scores = scores_of(seen);
        call.evidence = seen.homology.beyond_chance() ? Evidence::homology : Evidence::signature;
        if (words) call.known = seen.homology.known().value_or(0);
        for (const MarkerHit& hit : seen.markers.hits) call.markers.push_back(hit.marker);
        if (screen && !complete) call.chromosome_score = weigh(*screen, Combiner::screen, seen)[0];
        decide(call,
               {task, threshold, complete && markers.has_value(), call.chromosome_score > screen_cut_off});
        if (doubts_noise && !complete && call.label != chromosomal_class && lacks_signal(seen)) {
            call.label = uncertain_class;
            call.note = no_signal_note;
        }
        return call;
    }
};

Scorer::Scorer(const ScorerSettings& settings) : models_(std::make_unique<Models>(settings)) {}

Scorer::~Scorer() = default;

std::vector<Call> Scorer::call(std::span<const Subject> subjects, ThreadPool& pool,
                               std::vector<std::vector<MarkerHit>>* hits) const {
    static_assert(fewest_usable_bases == 50);
    // Observations are large, so a great many subjects are taken a share at a time.
    constexpr std::size_t most_at_once = 1000;
    std::vector<Call> calls(subjects.size());
    if (hits != nullptr) hits->assign(subjects.size(), {});
    for (std::size_t next = 0; next < subjects.size();) {
        std::vector<Subject> usable;
        std::vector<std::size_t> places;
        for (; next < subjects.size() && usable.size() < most_at_once; ++next) {
            if (usable_bases(subjects[next].bases) < fewest_usable_bases) {
                calls[next].note = "fewer than 50 usable bases";
            } else {
                usable.push_back(subjects[next]);
                places.push_back(next);
            }
        }
        auto seen = observe(models_->observers(), usable, pool);
        for (std::size_t i = 0; i < usable.size(); ++i) {
            const Call& call = calls[places[i]] = models_->call_from(seen[i], usable[i].complete);
            if (hits != nullptr && call.scores) (*hits)[places[i]] = std::move(seen[i].markers.hits);
        }
    }
    for (std::size_t i = 0; i < subjects.size(); ++i) calls[i].length = subjects[i].bases.size();
    return calls;
}

Call Scorer::call(SequenceView bases, bool complete, ThreadPool& pool) const {
    return std::move(call(std::array{Subject{bases, complete}}, pool)[0]);
}
}  // namespace plasmob
