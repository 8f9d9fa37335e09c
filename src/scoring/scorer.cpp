#include "plasmob/scoring/scorer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/evidence/references.hpp"
#include "plasmob/model/torch_module.hpp"
#include "plasmob/scoring/plasmid_typer.hpp"
#include "plasmob/scoring/relaxase_notes.hpp"
#include "plasmob/scoring/screen.hpp"
#include "plasmob/scoring/survey.hpp"

namespace plasmob {
namespace {
bool is_usable(SequenceView bases) {
    // The start nearly always settles it.
    return bases.size() >= fewest_usable_bases &&
           (usable_bases(bases.first(fewest_usable_bases)) == fewest_usable_bases ||
            usable_bases(bases) >= fewest_usable_bases);
}

/// From places in one turn of a circle to those in the record, which may go on with a repeat.
template <class Hit>
void place_in_record(std::vector<Hit>& hits, const Query& query) {
    const Interval turn = query.shape.turn;
    for (Hit& hit : hits) {
        hit.place = {turn.begin + hit.place.begin, turn.begin + hit.place.end};
        if (hit.place.end <= query.bases.size()) continue;
        // One that starts in the repeat lies whole at the record's start.
        hit.place = hit.place.begin >= turn.length()
                        ? Interval{hit.place.begin - turn.length(), hit.place.end - turn.length()}
                        : Interval{hit.place.begin, hit.place.end + query.bases.size() - turn.length()};
    }
}

/// Sequences that are called together.
struct Batch {
    std::vector<Molecule> molecules;
    std::vector<Call*> calls;
};
}  // namespace

Query query_of(const Record& record, TopologyChoice topology, bool listed_complete) {
    Query query{record.bases,
                shape_of(record, topology, listed_complete && record.topology != Topology::linear)};
    query.complete |= listed_complete;
    query.depth = record.depth;
    return query;
}

struct Scorer::Models {
    Task task;
    bool answer_all;
    Cutoffs cutoffs;
    std::unique_ptr<Network> network;
    std::optional<MobTyper> typer;
    ClassScores class_weights{};
    std::optional<WordTable> words;
    std::optional<MarkerIndex> markers;
    std::optional<MarkerProfiles> profiles;
    std::optional<PlasmidTyper> plasmid_typer;
    std::optional<Combiner> frame_check;
    std::optional<Combiner> trans_combiner;
    std::optional<Combiner> mob_combiner;
    std::optional<Combiner> screen;
    ScreenRules screen_rules;
    Observers observers;

    explicit Models(const ScorerSettings& settings) : task(settings.task), answer_all(settings.answer_all) {
        ModelSet files(settings.models);
        cutoffs = files.cutoffs(settings);
        if (!settings.signature_only) open_evidence(files, settings.screen);
        const bool torch = settings.backend == Backend::torch;
        if (task != Task::mob && (settings.signature_only || torch || needs(Extra::network))) {
            network = torch ? torch_module().dense_network(files["trans"])
                            : std::make_unique<LookupNetwork>(files["trans"]);
            observers.network = network.get();
        }
        std::size_t trees = settings.signature_only && task != Task::trans ? every_tree : 0;
        for (const auto* combiner : {&trans_combiner, &mob_combiner})
            trees = std::max(trees, *combiner ? (*combiner)->features().trees() : 0);
        if (trees == 0) return;
        observers.typer = &typer.emplace(files["mob"], trees);
        class_weights = files.class_weights(settings.chosen_prior());
    }

    void open_evidence(ModelSet& files, bool screened) {
        if (task != Task::mob) trans_combiner = files.trans_combiner();
        // `trans` asks it only so as not to contradict `mob`.
        if (task != Task::trans || files.has("mob-combiner")) mob_combiner = files.mob_combiner();
        if (screened) screen_rules = ScreenRules::of(screen.emplace(files.screen()));
        observers.sampling = word_sampling(files);
        observers.gene_layout = needs(Extra::gene_layout);
        observers.long_frame_codons = needs(Extra::long_frame_codons);
        observers.words = &words.emplace(open_words(files.folder(), screen.has_value()));
        observers.markers = &markers.emplace(files["markers"]);
        observers.profiles = &profiles.emplace(files["markers"]);
        plasmid_typer.emplace(files.folder(), task);
        frame_check = files.frame_check();
    }

    template <class Test>
    [[nodiscard]] bool any_combiner(Test test) const {
        return std::ranges::any_of(
            std::array{&trans_combiner, &mob_combiner, &screen},
            [&](const auto* combiner) { return *combiner && test((*combiner)->features()); });
    }

    [[nodiscard]] bool needs(Extra extra) const {
        return any_combiner([&](const Features& features) { return features.needs(extra); });
    }

    /// All combiners weigh the same words.
    [[nodiscard]] WordSampling word_sampling(const ModelSet& files) const {
        const auto is_wanted = [&](WordSampling sampling) {
            return any_combiner([&](const Features& features) { return features.sampling() == sampling; });
        };
        if (!is_wanted(WordSampling::open_frames)) return WordSampling::coding_frames;
        if (!is_wanted(WordSampling::coding_frames)) return WordSampling::open_frames;
        throw UserError(
            fmt::format("{}: some combiners are from plasmob 0.1.0 and some are not; train the rest of "
                        "mob-combiner, trans-combiner and screen again too",
                        files.folder().string()));
    }

    /// Returns the numbers of the molecules that need the plasmid answers.
    [[nodiscard]] std::vector<std::size_t> judge_origins(const Survey& survey, const Batch& batch) const {
        std::vector<const Observations*> seen(batch.calls.size());
        for (std::size_t i = 0; i < seen.size(); ++i) seen[i] = &survey[i];
        const auto scores = screen ? screen->weigh(seen) : std::vector<ClassScores>();
        std::vector<std::size_t> chosen;
        for (std::size_t i = 0; i < seen.size(); ++i) {
            Call& call = *batch.calls[i];
            call.origin = Origin::plasmid;
            if (screen) screen_rules.judge(scores[i], batch.molecules[i].bases.size(), call);
            if (answer_all || !call.is_no_plasmid() || seen[i]->tetramers.total == 0) chosen.push_back(i);
        }
        return chosen;
    }

    void add_scores(const Survey& survey, const Batch& batch, std::span<const std::size_t> chosen) const {
        std::vector<const Observations*> seen;
        std::vector<Call*> calls;
        for (const std::size_t i : chosen) {
            if ((words && survey[i].tetramers.total == 0) || (network && survey[i].trans.weight == 0) ||
                (typer && survey[i].mob.weight == 0)) {
                batch.calls[i]->notes.set(Note::unknown_bases);
                batch.calls[i]->origin.reset();
                batch.calls[i]->origin_scores.reset();
            } else {
                seen.push_back(&survey[i]);
                calls.push_back(batch.calls[i]);
            }
        }
        const auto trans = trans_combiner ? trans_combiner->weigh(seen) : std::vector<ClassScores>();
        const auto mob = mob_combiner ? mob_combiner->weigh(seen) : std::vector<ClassScores>();
        for (std::size_t i = 0; i < seen.size(); ++i) {
            Call& call = *calls[i];
            if (task != Task::mob) call.trans = {trans_combiner ? trans[i][1] : seen[i]->trans.score()};
            if (mob_combiner || task != Task::trans)
                call.mob = {with_prior(mob_combiner ? mob[i] : seen[i]->mob.scores(), class_weights)};
            call.evidence = seen[i]->homology.beyond_chance() ? Evidence::homology : Evidence::signature;
        }
    }

    std::vector<SiteHit> finish(const Observations& seen, const Oriented& sequence, Call& call) const {
        if (!call.origin) return {};
        if (words) {
            call.known = seen.homology.known().value_or(0);
            call.notes.set(Note::no_signal, seen.lacks_signal());
        }
        for (const MarkerHit& hit : seen.markers.hits) {
            call.markers.push_back(hit.marker);
            if (hit.marker.sure() && !call.is_no_plasmid()) call.typing.mpf.add(hit.target.mpf);
        }
        call.notes |= notes_on_relaxase(seen.markers.hits);
        if (markers && !call.is_no_plasmid() && !deciding_relaxase(call.markers))
            call.notes |= reasons_to_doubt_absence(sequence.bases(), call.complete, seen, frame_check);
        auto sites = plasmid_typer && !call.is_no_plasmid() ? plasmid_typer->type(sequence, call)
                                                            : std::vector<SiteHit>();
        decide(call, cutoffs);
        if (task == Task::trans) call.mob.reset();
        return sites;
    }
};

Scorer::Scorer(const ScorerSettings& settings) : models_(std::make_unique<Models>(settings)) {}

Scorer::~Scorer() = default;

std::vector<Call> Scorer::call(std::span<const Query> queries, ThreadPool& pool,
                               std::vector<Findings>* findings) const {
    static_assert(fewest_usable_bases == 50);
    // Observations are large, so a great many queries are taken a share at a time.
    constexpr std::size_t most_at_once = 512;
    std::vector<Call> calls(queries.size());
    if (findings != nullptr) findings->assign(queries.size(), {});
    for (std::size_t next = 0; next < queries.size();) {
        Batch batch;
        for (; next < queries.size() && batch.calls.size() < most_at_once; ++next) {
            const Query& query = queries[next];
            Call& call = calls[next];
            call.length = query.bases.size();
            call.topology = query.shape.topology;
            call.depth = query.depth;
            call.complete = query.complete && models_->markers;
            const Molecule molecule{slice(query.bases, query.shape.turn), call.topology == Topology::circular,
                                    call.complete};
            if (!is_usable(molecule.bases)) {
                call.notes.set(Note::too_short);
                continue;
            }
            batch.molecules.push_back(molecule);
            batch.calls.push_back(&call);
        }
        Survey survey(models_->observers, batch.molecules, pool);
        const auto chosen = models_->judge_origins(survey, batch);
        survey.look_closer(chosen);
        models_->add_scores(survey, batch, chosen);
        const auto finish = [&](std::size_t i) {
            auto sites = models_->finish(survey[i], survey.oriented(i), *batch.calls[i]);
            if (findings == nullptr || !batch.calls[i]->origin) return;
            const std::size_t number = batch.calls[i] - calls.data();
            Findings& found = (*findings)[number] = {survey.hits(i), std::move(sites)};
            place_in_record(found.markers, queries[number]);
            place_in_record(found.sites, queries[number]);
        };
        // Dealt out like cards, since assemblers put the long contigs first.
        const std::size_t jobs = std::min<std::size_t>(batch.calls.size(), 4 * std::size_t{pool.size()});
        pool.for_each(jobs, [&](std::size_t job) {
            for (std::size_t i = job; i < batch.calls.size(); i += jobs) finish(i);
        });
    }
    return calls;
}
}  // namespace plasmob
