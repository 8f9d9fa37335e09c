#include "plasmob/scoring/observations.hpp"

#include <algorithm>

#include "plasmob/base/array_sum.hpp"
#include "plasmob/evidence/profile_search.hpp"

namespace plasmob {
bool Observations::lacks_signal() const {
    if (homology.beyond_chance() || !markers.hits.empty()) return false;
    return composition.structure < 2 || composition.distinct_tetramers <= 24 ||
           3 * homology.tallies[Homology::distinct_words] < homology.tallies[Homology::sampled_words];
}

void Observations::measure_open_frames(const Translation& translation, bool count_codons) {
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const auto codons = translation[frame];
        const Interval owned = translation.owned(frame);
        const auto measure = [&](Interval known) {
            const std::size_t count = overlap(known, owned);
            if (known.length() >= 100) open_codons[0] += static_cast<float>(count);
            if (known.length() >= 300) open_codons[1] += static_cast<float>(count);
            if (!count_codons || known.length() < 150 || count == 0) return;
            for (const Codon codon : codons.subspan(std::max(known.begin, owned.begin), count))
                ++long_frame_codons[codon];
        };
        for (const Interval coding : translation.coding_frames(frame)) {
            if (coding.length() >= fewest_profile_codons)
                long_coding_frames.push_back(translation.place_of(frame, coding));
        }
        // A gap holds no stop, but is no sign of a gene.
        for (const Interval open : translation.open_frames(frame)) {
            if (open.length() >= 100) for_each_known_run(codons, open, measure);
        }
    }
}

void Observations::merge(const Observations& other) {
    tetramers.merge(other.tetramers);
    homology.merge(other.homology);
    markers.merge(other.markers);
    add_to(open_codons, other.open_codons);
    add_to(long_frame_codons, other.long_frame_codons);
    long_coding_frames.append_range(other.long_coding_frames);
    layout.merge(other.layout);
    code_4 |= other.code_4;
    trans.merge(other.trans);
    mob.merge(other.mob);
}
}  // namespace plasmob
