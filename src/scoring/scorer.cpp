#include "plasmob/scoring/scorer.hpp"

#include <fmt/core.h>

#include <map>

#include "plasmob/base/error.hpp"
#include "plasmob/base/scratch.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/model/torch_module.hpp"
#include "plasmob/scoring/combiner.hpp"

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

float default_threshold(ModelSet& files, const ScorerSettings& settings) {
    if (settings.signature_only) return 0;
    const Combiner which = combiner_of(settings.task);
    const ModelFile& file = files.combiner(which, "--signature-only");
    return static_cast<float>(file.number(threshold_setting(which, prior_of(settings)), 0, 1));
}

/// Enough sequences to keep a combiner's weights in registers, and few enough to stay in the cache.
constexpr std::size_t weighed_at_once = 12;
using Weighed = std::array<ClassScores, weighed_at_once>;

Weighed weigh(const Perceptron& perceptron, Combiner which, std::span<const Observations> seen) {
    thread_local std::vector<float> scratch;
    const std::size_t width = rows_of(which) * perceptron.hidden()[0].inputs();
    const std::span features(room_in(scratch, seen.size() * width), seen.size() * width);
    for (std::size_t i = 0; i < seen.size(); ++i) make_features(which, seen[i], &features[i * width]);
    Weighed scores{};
    probabilities(perceptron, features, which, std::span(scores).first(seen.size()));
    return scores;
}

bool is_usable(SequenceView bases) {
    // The start nearly always settles it.
    return bases.size() >= fewest_usable_bases &&
           (usable_bases(bases.first(fewest_usable_bases)) == fewest_usable_bases ||
            usable_bases(bases) >= fewest_usable_bases);
}
}  // namespace

Prior prior_of(const ScorerSettings& settings) {
    return settings.prior.value_or(settings.signature_only ? Prior::equal : Prior::natural);
}

float threshold_of(const ScorerSettings& settings) {
    if (settings.threshold) return *settings.threshold;
    ModelSet files(settings.models);
    return default_threshold(files, settings);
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
        threshold = settings.threshold ? *settings.threshold : default_threshold(files, settings);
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

    [[nodiscard]] Weighed scores_of(std::span<const Observations> seen) const {
        if (combiner) return weigh(*combiner, combiner_of(task), seen);
        Weighed scores{};
        for (std::size_t i = 0; i < seen.size(); ++i)
            scores[i] = task == Task::trans ? ClassScores{seen[i].trans.score()} : seen[i].mob.scores();
        return scores;
    }

    [[nodiscard]] Call call_from(const Observations& seen, bool complete, const ClassScores& scores,
                                 float chromosome_score) const {
        Call call;
        if ((network && seen.trans.weight == 0) || (typer && seen.mob.tetramers.total == 0)) {
            call.note = "unknown bases leave no stretch long enough to score";
            return call;
        }
        call.scores = natural_prior ? with_prior(scores, *natural_prior) : scores;
        call.evidence = seen.homology.beyond_chance() ? Evidence::homology : Evidence::signature;
        if (words) call.known = seen.homology.known().value_or(0);
        for (const MarkerHit& hit : seen.markers.hits) call.markers.push_back(hit.marker);
        if (screen && !complete) call.chromosome_score = chromosome_score;
        decide(call, {.task = task,
                      .threshold = threshold,
                      .complete = complete && markers.has_value(),
                      .chromosomal = call.chromosome_score > screen_cut_off,
                      .no_signal = doubts_noise && seen.lacks_signal()});
        return call;
    }
};

Scorer::Scorer(const ScorerSettings& settings) : models_(std::make_unique<Models>(settings)) {}

Scorer::~Scorer() = default;

std::vector<Call> Scorer::call(std::span<const Subject> subjects, ThreadPool& pool,
                               std::vector<std::vector<MarkerHit>>* hits) const {
    static_assert(fewest_usable_bases == 50);
    // Observations are large, so a great many subjects are taken a share at a time.
    constexpr std::size_t most_at_once = 2048;
    std::vector<Call> calls(subjects.size());
    if (hits != nullptr) hits->assign(subjects.size(), {});
    for (std::size_t next = 0; next < subjects.size();) {
        std::vector<Subject> usable;
        std::vector<std::size_t> places;
        for (; next < subjects.size() && usable.size() < most_at_once; ++next) {
            if (!is_usable(subjects[next].bases)) {
                calls[next].note = "fewer than 50 usable bases";
            } else {
                usable.push_back(subjects[next]);
                places.push_back(next);
            }
        }
        auto seen = observe(models_->observers(), usable, pool);
        for (std::size_t first = 0; first < seen.size(); first += weighed_at_once) {
            const auto some = std::span(seen).subspan(first, std::min(weighed_at_once, seen.size() - first));
            const Weighed scores = models_->scores_of(some);
            const Weighed screened =
                models_->screen ? weigh(*models_->screen, Combiner::screen, some) : Weighed{};
            for (std::size_t i = 0; i < some.size(); ++i) {
                const std::size_t place = places[first + i];
                calls[place] =
                    models_->call_from(some[i], subjects[place].complete, scores[i], screened[i][0]);
                if (hits != nullptr && calls[place].scores) (*hits)[place] = std::move(some[i].markers.hits);
            }
        }
    }
    for (std::size_t i = 0; i < subjects.size(); ++i) calls[i].length = subjects[i].bases.size();
    return calls;
}
}  // namespace plasmob
