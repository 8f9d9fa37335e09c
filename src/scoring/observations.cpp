#include "plasmob/scoring/observations.hpp"

#include <algorithm>
#include <vector>

#include "plasmob/io/base_buffer.hpp"

namespace plasmob {
namespace {
void measure_open_frames(const Translation& translation, Observations& seen) {
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const auto codons = translation[frame];
        const Interval owned = translation.owned(frame);
        const auto measure = [&](Interval known) {
            const std::size_t count = overlap(known, owned);
            if (known.length() >= 100) seen.open_codons[0] += static_cast<float>(count);
            if (known.length() >= 300) seen.open_codons[1] += static_cast<float>(count);
            if (known.length() < 150 || count == 0) return;
            for (const Codon codon : codons.subspan(std::max(known.begin, owned.begin), count))
                ++seen.gene_codons[codon];
        };
        // A gap holds no stop, but is no sign of a gene.
        for (const Interval open : translation.open_frames(frame)) for_each_known_run(codons, open, measure);
    }
}

/// The stretches of all the subjects, in order, and what is seen in each.
struct Work {
    std::vector<Stretch> stretches;
    std::vector<const Subject*> subjects;
    std::vector<Observations> seen;

    void consult_forests(const MobTyper& typer, Interval taken) {
        const auto signatures = typer.signatures(slice(std::span(stretches), taken));
        for (std::size_t i = 0; i < signatures.size(); ++i) seen[taken.begin + i].mob = signatures[i];
    }

    void consult_others(const Observers& observers, Interval taken) {
        const auto some = slice(std::span(stretches), taken);
        const auto results = slice(std::span(seen), taken);
        if (observers.network != nullptr) {
            const auto signatures = trans_signatures(*observers.network, some);
            for (std::size_t i = 0; i < some.size(); ++i) results[i].trans = signatures[i];
        }
        if (observers.words == nullptr && observers.markers == nullptr) return;

        thread_local Translation translation;
        for (std::size_t i = 0; i < some.size(); ++i) {
            translation.assign(some[i].sequence, subjects[taken.begin + i]->complete, some[i].part);
            measure_open_frames(translation, results[i]);
            if (observers.words != nullptr)
                results[i].homology = find_homology(*observers.words, translation);
            if (observers.markers != nullptr)
                results[i].markers = find_markers(*observers.markers, translation, observers.left_out_group);
        }
    }

    /// Near-equal runs of stretches of about `usual_bases`: one, or as many for each thread.
    [[nodiscard]] std::vector<Interval> turns(std::size_t usual_bases, std::size_t threads) const {
        const auto length_of = [](const Stretch& one) { return one.part.of(one.sequence.size()).length(); };
        std::size_t all_bases = 0;
        for (const Stretch& stretch : stretches) all_bases += length_of(stretch);
        const std::size_t wanted = (all_bases + usual_bases / 2) / usual_bases;
        const std::size_t count = wanted <= 1 ? 1 : (wanted + threads - 1) / threads * threads;
        std::vector<Interval> turns;
        for (std::size_t i = 0, bases = 0; i < stretches.size(); bases += length_of(stretches[i++])) {
            if (bases >= Part{turns.size(), count}.of(all_bases).begin && turns.size() < count)
                turns.push_back({i, i});
            ++turns.back().end;
        }
        return turns;
    }
};

SequenceView turn_round(SequenceView bases, std::size_t parts, BaseBuffer& storage, ThreadPool& pool) {
    const std::span reversed(storage.room(bases.size()), bases.size());
    storage.keep(bases.size());
    pool.for_each(parts, [&](std::size_t part) {
        const Interval taken = Part{part, parts}.of(bases.size());
        reverse_complement(slice(bases, taken), reversed.last(taken.end).first(taken.length()));
    });
    return reversed;
}

void mirror(MarkerHit& hit, std::size_t length) {
    const std::size_t begin = (length - hit.place.end % length) % length;
    hit.place = {begin, begin + hit.place.length()};
    hit.reverse = !hit.reverse;
}
}  // namespace

bool Observations::lacks_signal() const {
    if (homology.beyond_chance() || !markers.hits.empty()) return false;
    return composition.structure < 2 || composition.distinct_tetramers <= 24 ||
           3 * homology.tallies[Homology::distinct_words] < homology.tallies[Homology::sampled_words];
}

void Observations::merge(const Observations& other) {
    trans.merge(other.trans);
    mob.merge(other.mob);
    homology.merge(other.homology);
    markers.merge(other.markers);
    for (std::size_t i = 0; i < open_codons.size(); ++i) open_codons[i] += other.open_codons[i];
    for (std::size_t i = 0; i < gene_codons.size(); ++i) gene_codons[i] += other.gene_codons[i];
}

std::vector<Observations> observe(const Observers& observers, std::span<const Subject> subjects,
                                  ThreadPool& pool) {
    // Both strands are read the same way round, so that not even rounding or a tie can tell them apart.
    std::vector<BaseBuffer> reversed(subjects.size());
    Work work;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        SequenceView bases = subjects[i].bases;
        const std::size_t parts =
            std::max<std::size_t>(1, Windows(bases.size(), Translation::longest_part).size());
        if (reverse_sorts_first(bases)) bases = turn_round(bases, parts, reversed[i], pool);
        for (std::size_t part = 0; part < parts; ++part) {
            work.stretches.push_back({bases, {part, parts}});
            work.subjects.push_back(&subjects[i]);
        }
    }
    std::vector<Observations>& seen = work.seen;
    seen.resize(work.stretches.size());
    // The forests' long turns go first, and short ones fill in.
    const auto long_turns =
        observers.typer != nullptr ? work.turns(bases_per_forest_turn, pool.size()) : std::vector<Interval>();
    const auto short_turns = work.turns(60'000, pool.size());
    pool.for_each(long_turns.size() + short_turns.size(), [&](std::size_t turn) {
        if (turn < long_turns.size()) return work.consult_forests(*observers.typer, long_turns[turn]);
        work.consult_others(observers, short_turns[turn - long_turns.size()]);
    });

    for (std::size_t i = 0, first = 0; i < subjects.size(); first += work.stretches[first].part.count, ++i) {
        if (first != i) seen[i] = std::move(seen[first]);
        for (std::size_t part = 1; part < work.stretches[first].part.count; ++part)
            seen[i].merge(seen[first + part]);
        if (observers.words != nullptr) {
            if (observers.typer == nullptr) seen[i].mob.tetramers = TetramerCounts(subjects[i].bases);
            seen[i].composition = Composition(seen[i].mob.tetramers);
        }
        auto& hits = seen[i].markers.hits;
        std::ranges::stable_sort(hits, std::greater{}, [](const MarkerHit& hit) {
            return std::pair(hit.marker.confidence, hit.bits);
        });
        if (reversed[i].size() == 0) continue;
        for (MarkerHit& hit : hits) mirror(hit, reversed[i].size());
    }
    seen.resize(subjects.size());
    return std::move(seen);
}

Observations observe(const Observers& observers, SequenceView bases, bool complete, ThreadPool& pool) {
    return std::move(observe(observers, std::array{Subject{bases, complete}}, pool)[0]);
}
}  // namespace plasmob
