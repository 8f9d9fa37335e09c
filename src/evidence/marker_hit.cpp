#include "plasmob/evidence/marker_hit.hpp"

#include <algorithm>
#include <cmath>

namespace plasmob {
namespace {
bool is_same_gene(const MarkerHit& a, const MarkerHit& b, std::size_t length) {
    const auto a_turn_on = [&](Interval place) { return Interval{place.begin + length, place.end + length}; };
    const std::size_t shared = overlap(a.place, b.place) + overlap(a_turn_on(a.place), b.place) +
                               overlap(a.place, a_turn_on(b.place));
    return a.reverse == b.reverse && 2 * shared > std::min(a.place.length(), b.place.length());
}
}  // namespace

MarkerHit::MarkerHit(const MarkerTarget& aligned_to, const Alignment& alignment, std::size_t text_length)
    : target(aligned_to),
      in_target(alignment.reference),
      score(alignment.score),
      bits(static_cast<float>(bit_score(score))),
      e_value(plasmob::e_value(score, text_length, target.searched_residues)) {
    marker = {target.gene, confidence_of(coverage(), bit_score(score))};
}

void MarkerEvidence::add(MarkerHit match) {
    if (match.e_value >= largest_faint_e_value) return;
    float& best = best_bits[index_of(match.marker.gene)];
    best = std::max(best, match.bits);
    (match.e_value < largest_reported_e_value ? hits : faint).push_back(std::move(match));
}

void MarkerEvidence::merge(const MarkerEvidence& other) {
    hits.append_range(other.hits);
    faint.append_range(other.faint);
    for (std::size_t gene = 0; gene < gene_count; ++gene)
        best_bits[gene] = std::max(best_bits[gene], other.best_bits[gene]);
}

void MarkerEvidence::rank_hits(std::size_t length) {
    std::ranges::stable_sort(hits, std::greater{},
                             [](const MarkerHit& hit) { return std::pair(hit.marker.confidence, hit.bits); });
    std::vector<MarkerHit> kept;
    for (MarkerHit& hit : hits) {
        if (std::ranges::none_of(kept,
                                 [&](const MarkerHit& better) { return is_same_gene(better, hit, length); }))
            kept.push_back(std::move(hit));
    }
    hits = std::move(kept);
}

float confidence_of(double coverage, double bits) {
    if (bits < 10) return 0;
    return static_cast<float>(std::round(100 * std::sqrt(coverage * (1 - 1 / std::log10(bits))))) / 100;
}
}  // namespace plasmob
