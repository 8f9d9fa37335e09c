#include "plasmob/scoring/survey.hpp"

#include <algorithm>
#include <numeric>

#include "plasmob/evidence/broken_genes.hpp"
#include "plasmob/evidence/profile_search.hpp"

namespace plasmob {
namespace {
/// Enough to be worth handing to another thread.
constexpr std::size_t bases_per_job = 60'000;

/// Beside homology and markers the signatures say little, and so many windows say nearly all of that.
constexpr std::size_t sampled_windows = 8;

/// Genomes with code 4 have little G and C. In others that have, few open frames end at TGA and run on far.
constexpr float highest_code_4_gc = 0.42F;
/// Open frames of so many codons tell the code.
constexpr std::size_t long_frame = 150;

Translation& translate(const SequencePortion& portion, bool circular) {
    thread_local Translation translation;
    translation.assign(portion.sequence, circular, portion.portion);
    return translation;
}

void take_first_step(const Observers& observers, const SequencePortion& portion, const Molecule& molecule,
                     Observations& seen) {
    const Translation& translation = translate(portion, molecule.circular);
    seen.measure_open_frames(translation, observers.long_frame_codons);
    thread_local FrameParts unusual;
    for (auto& frames : unusual) frames.clear();
    if (observers.words != nullptr) {
        seen.homology = find_homology(*observers.words, translation, observers.sampling, &unusual);
        seen.tetramers = TetramerCounts(portion.bases());
        if (observers.gene_layout || molecule.complete) seen.layout = GeneLayout(translation);
    }
    if (observers.markers == nullptr) return;
    // What a complete molecule is not seen to have, it is said to lack.
    const bool all_need_care =
        molecule.complete || observers.words == nullptr || observers.sampling == WordSampling::open_frames;
    seen.markers = find_markers(*observers.markers, translation, observers.left_out_group,
                                all_need_care ? nullptr : &unusual);
}

bool could_be_code_4(const Observations& seen, std::size_t length) {
    std::size_t in_long_frames = 0;
    for (const Interval place : seen.long_coding_frames)
        in_long_frames += place.length() >= 3 * long_frame ? place.length() : 0;
    return seen.composition.gc <= highest_code_4_gc && length >= 3 * long_frame &&
           2 * in_long_frames <= length;
}

/// Leaves the translation reading through TGA if that makes its long open frames far longer.
bool try_code_4(Translation& translation, const SequencePortion& portion, bool circular) {
    const auto long_codons = [&] {
        std::size_t codons = 0;
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
            for (const Interval open : translation.open_frames(frame))
                codons += open.length() >= long_frame ? overlap(open, translation.owned(frame)) : 0;
        }
        return codons;
    };
    const std::size_t before = long_codons();
    const std::size_t all = portion.bases().size() / 3;
    translation.read_through_tga();
    if (long_codons() >= before + std::max(all / 4, long_frame)) return true;
    translation.assign(portion.sequence, circular, portion.portion);
    return false;
}

/// What the first step says of where to look for more markers.
struct SearchPlan {
    CoveredBases explained;
    bool may_be_code_4;
    /// Otherwise the sequence need not be translated again.
    bool has_work;

    SearchPlan(const Observations& seen, std::size_t length)
        : explained(length), may_be_code_4(could_be_code_4(seen, length)) {
        for (const Interval gene : seen.homology.known_genes) explained.add(gene);
        for (const MarkerHit& hit : seen.markers.hits) {
            if (hit.marker.sure()) explained.add(hit.place);
        }
        // A profile may show a weak match to be a whole gene.
        for (const auto* matches : {&seen.markers.hits, &seen.markers.faint}) {
            for (const MarkerHit& hit : *matches) {
                if (is_relaxase(hit.marker.gene) && !hit.marker.sure())
                    explained.remove(
                        {hit.place.begin,
                         hit.place.begin + std::max(hit.place.length(), 3 * hit.target.protein.size())});
            }
        }
        has_work = may_be_code_4 || std::ranges::any_of(seen.long_coding_frames, [&](Interval place) {
                       return needs_profile_search(place, explained);
                   });
    }
};

void find_more_markers(const Observers& observers, const SequencePortion& portion, bool circular,
                       const SearchPlan& plan, Observations& seen) {
    if (!plan.has_work) return;
    Translation& translation = translate(portion, circular);
    seen.code_4 = plan.may_be_code_4 && try_code_4(translation, portion, circular);
    if (seen.code_4)
        seen.markers.merge(find_markers(*observers.markers, translation, observers.left_out_group));
    if (observers.profiles != nullptr)
        seen.markers.merge(find_distant_markers(*observers.profiles, translation, plan.explained));
}
}  // namespace

/// Some of the molecules, with the long ones cut into portions that threads can share.
class Survey::Portions {
public:
    Portions(Survey& survey, std::span<const std::size_t> chosen) : survey_(survey) {
        for (std::size_t choice = 0; choice < chosen.size(); ++choice) {
            const std::size_t molecule = chosen[choice];
            const SequenceView bases = survey.oriented_[molecule].bases();
            const std::size_t count =
                std::max<std::size_t>(1, Windows(bases.size(), Translation::longest_portion).size());
            // Only once the first step has shown that a sample will not fall wholly in unknown bases.
            const bool sampled = survey.seen_[molecule].tetramers.total >= bases.size() - bases.size() / 50;
            const std::size_t most_windows = sampled ? sampled_windows : SIZE_MAX;
            for (std::size_t index = 0; index < count; ++index) {
                portions_.push_back({bases, {index, count}, most_windows});
                places_.push_back({molecule, choice, later_count_});
                later_count_ += index > 0 ? 1 : 0;
            }
        }
        later_.resize(later_count_);
    }

    [[nodiscard]] std::span<const SequencePortion> all() const { return portions_; }
    [[nodiscard]] const Molecule& molecule(std::size_t i) const {
        return survey_.molecules_[places_[i].molecule];
    }
    /// The place of its molecule among those chosen.
    [[nodiscard]] std::size_t choice(std::size_t i) const { return places_[i].choice; }
    /// Where to put what is seen in a portion.
    [[nodiscard]] Observations& seen(std::size_t i) {
        return portions_[i].portion.index == 0 ? survey_.seen_[places_[i].molecule]
                                               : later_[places_[i].later];
    }

    /// Near-equal runs of portions of about `usual_bases`: one, or as many for each thread.
    [[nodiscard]] std::vector<Interval> jobs(std::size_t usual_bases) const {
        std::size_t all_bases = 0;
        for (const SequencePortion& portion : portions_) all_bases += portion.bases().size();
        const std::size_t threads = survey_.pool_.size();
        const std::size_t wanted = (all_bases + usual_bases / 2) / usual_bases;
        const std::size_t count = wanted <= 1 ? 1 : (wanted + threads - 1) / threads * threads;
        std::vector<Interval> jobs;
        for (std::size_t i = 0, bases = 0; i < portions_.size(); bases += portions_[i++].bases().size()) {
            if (bases >= Portion{jobs.size(), count}.of(all_bases).begin && jobs.size() < count)
                jobs.push_back({i, i});
            ++jobs.back().end;
        }
        return jobs;
    }

    /// In order, so that the threads change nothing.
    void merge() {
        for (std::size_t i = 0; i < portions_.size(); ++i) {
            if (portions_[i].portion.index > 0) survey_.seen_[places_[i].molecule].merge(seen(i));
        }
    }

private:
    struct Place {
        std::size_t molecule;
        std::size_t choice;
        std::size_t later;
    };

    Survey& survey_;
    std::vector<SequencePortion> portions_;
    std::vector<Place> places_;
    /// For all but the first portion of each molecule.
    std::size_t later_count_ = 0;
    std::vector<Observations> later_;
};

Survey::Survey(const Observers& observers, std::span<const Molecule> molecules, ThreadPool& pool)
    : observers_(observers), molecules_(molecules), pool_(pool), seen_(molecules.size()) {
    oriented_.reserve(molecules.size());
    for (const Molecule& molecule : molecules) oriented_.emplace_back(molecule.bases, molecule.circular);
    if (observers.words == nullptr && observers.markers == nullptr) return;

    std::vector<std::size_t> every(molecules.size());
    std::ranges::iota(every, 0);
    Portions portions(*this, every);
    const auto jobs = portions.jobs(bases_per_job);
    pool.for_each(jobs.size(), [&](std::size_t job) {
        for (std::size_t i = jobs[job].begin; i < jobs[job].end; ++i)
            take_first_step(observers, portions.all()[i], portions.molecule(i), portions.seen(i));
    });
    portions.merge();
    for (std::size_t i = 0; i < seen_.size(); ++i) {
        seen_[i].composition = Composition(seen_[i].tetramers);
        seen_[i].markers.rank_hits(molecules[i].bases.size());
    }
}

void Survey::look_closer(std::span<const std::size_t> chosen) {
    Portions portions(*this, chosen);
    std::vector<SearchPlan> plans;
    if (observers_.markers != nullptr) {
        plans.reserve(chosen.size());
        for (const std::size_t i : chosen) plans.emplace_back(seen_[i], molecules_[i].bases.size());
    }
    const auto consult_forests = [&](Interval job) {
        std::vector<const TetramerCounts*> counted;
        for (std::size_t i = job.begin; i < job.end && observers_.words != nullptr; ++i)
            counted.push_back(&seen_[chosen[portions.choice(i)]].tetramers);
        const auto signatures = observers_.typer->signatures(slice(portions.all(), job), counted);
        for (std::size_t i = 0; i < signatures.size(); ++i) portions.seen(job.begin + i).mob = signatures[i];
    };
    const auto consult_others = [&](Interval job) {
        for (std::size_t i = job.begin; i < job.end && !plans.empty(); ++i) {
            find_more_markers(observers_, portions.all()[i], portions.molecule(i).circular,
                              plans[portions.choice(i)], portions.seen(i));
        }
        if (observers_.network == nullptr) return;
        const auto signatures = trans_signatures(*observers_.network, slice(portions.all(), job));
        for (std::size_t i = 0; i < signatures.size(); ++i)
            portions.seen(job.begin + i).trans = signatures[i];
    };
    // The forests' long jobs go first, and short ones fill in.
    const auto long_jobs =
        observers_.typer != nullptr ? portions.jobs(bases_per_forest_call) : std::vector<Interval>();
    const auto short_jobs = portions.jobs(bases_per_job);
    pool_.for_each(long_jobs.size() + short_jobs.size(), [&](std::size_t job) {
        job < long_jobs.size() ? consult_forests(long_jobs[job])
                               : consult_others(short_jobs[job - long_jobs.size()]);
    });
    portions.merge();
    for (const std::size_t i : chosen)
        join_broken_genes(oriented_[i].bases(), molecules_[i].circular, seen_[i].markers);
}

std::vector<MarkerHit> Survey::hits(std::size_t molecule) const {
    std::vector<MarkerHit> hits = seen_[molecule].markers.hits;
    for (MarkerHit& hit : hits) {
        hit.place = oriented_[molecule].as_given(hit.place);
        hit.reverse = hit.reverse != oriented_[molecule].reversed();
    }
    return hits;
}

Observations observe(const Observers& observers, Molecule molecule, ThreadPool& pool) {
    Survey survey(observers, {&molecule, 1}, pool);
    survey.look_closer(std::array<std::size_t, 1>{0});
    Observations seen = survey[0];
    seen.markers.hits = survey.hits(0);
    return seen;
}
}  // namespace plasmob
