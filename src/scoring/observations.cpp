#include "plasmob/scoring/observations.hpp"

#include <algorithm>
#include <vector>

namespace plasmob {
namespace {
void measure_open_frames(const Translation& translation, Observations& seen) {
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const Interval owned = translation.owned(frame);
        for (const Interval codons : translation.open_frames(frame)) {
            const std::size_t count = overlap(codons, owned);
            if (codons.length() >= 100) seen.open_codons[0] += static_cast<float>(count);
            if (codons.length() >= 300) seen.open_codons[1] += static_cast<float>(count);
            if (codons.length() < 150) continue;
            for (const Codon codon : translation[frame].subspan(std::max(codons.begin, owned.begin), count))
                ++seen.gene_codons[codon];
        }
    }
}

Observations observe_part(const Observers& observers, SequenceView bases, bool circular, Part part) {
    Observations seen;
    if (observers.network != nullptr) seen.trans = trans_signature(*observers.network, bases, part);
    if (observers.typer != nullptr) seen.mob = observers.typer->signature(bases, part);
    if (observers.words == nullptr && observers.markers == nullptr) return seen;

    thread_local Translation translation;
    translation.assign(bases, circular, part);
    if (observers.words != nullptr) seen.homology = find_homology(*observers.words, translation);
    if (observers.markers != nullptr)
        seen.markers = find_markers(*observers.markers, translation, observers.left_out_group);
    measure_open_frames(translation, seen);
    return seen;
}

void mirror(MarkerHit& hit, std::size_t length) {
    const std::size_t begin = (length - hit.place.end % length) % length;
    hit.place = {begin, begin + hit.place.length()};
    hit.reverse = !hit.reverse;
}
}  // namespace

void Observations::merge(const Observations& other) {
    trans.merge(other.trans);
    mob.merge(other.mob);
    homology.merge(other.homology);
    markers.merge(other.markers);
    for (std::size_t i = 0; i < open_codons.size(); ++i) open_codons[i] += other.open_codons[i];
    for (std::size_t i = 0; i < gene_codons.size(); ++i) gene_codons[i] += other.gene_codons[i];
}

Observations observe(const Observers& observers, SequenceView bases, bool circular, ThreadPool& pool) {
    // Both strands are read the same way round, so that not even rounding or a tie can tell them apart.
    Sequence reversed;
    const bool flipped = reverse_sorts_first(bases);
    if (flipped) {
        reverse_complement(bases, reversed);
        bases = reversed;
    }

    Observations seen;
    const std::size_t part_count = Windows(bases.size(), Translation::longest_part).size();
    if (part_count == 1) {
        seen = observe_part(observers, bases, circular, {});
    } else {
        std::vector<Observations> parts(part_count);
        pool.for_each(part_count, [&](std::size_t i) {
            parts[i] = observe_part(observers, bases, circular, {i, part_count});
        });
        for (const Observations& part : parts) seen.merge(part);
    }

    auto& hits = seen.markers.hits;
    std::ranges::stable_sort(hits, std::greater{},
                             [](const MarkerHit& hit) { return std::pair(hit.marker.confidence, hit.bits); });
    if (flipped) {
        for (MarkerHit& hit : hits) mirror(hit, bases.size());
    }
    return seen;
}
}  // namespace plasmob
