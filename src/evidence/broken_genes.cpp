#include "plasmob/evidence/broken_genes.hpp"

#include <algorithm>

#include "plasmob/evidence/letters.hpp"
#include "plasmob/evidence/matrix_alignment.hpp"

namespace plasmob {
namespace {
using Place = std::ptrdiff_t;

/// A relaxase of which fewer residues are missing at either end is as whole as its relatives are.
constexpr Place fewest_missing = 40;
/// In residues: the parts of a broken gene lie nearly in line.
constexpr Place reach = 30;
/// What joining must add to the score, in half bits and beyond the cost of the breaks.
constexpr int least_gain = 25;
/// Bounds the time that a sequence of nothing but fragments takes.
constexpr std::size_t most_attempts = 200;

/// The strand of a hit as it is read: place 0 is the hit's first base.
struct HitStrand {
    SequenceView bases;
    bool circular;
    const MarkerHit& hit;

    [[nodiscard]] Place forward(Place place) const {
        return hit.reverse ? static_cast<Place>(hit.place.end) - 1 - place
                           : static_cast<Place>(hit.place.begin) + place;
    }
    [[nodiscard]] std::size_t wrapped(Place place) const {
        return (place % std::ssize(bases) + std::ssize(bases)) % std::ssize(bases);
    }
    [[nodiscard]] Base operator[](Place place) const {
        const Base base = bases[wrapped(forward(place))];
        return hit.reverse ? complement(base) : base;
    }
    /// How many bases there are before the hit, and after it.
    [[nodiscard]] std::pair<Place, Place> room() const {
        const Place rest = std::max<Place>(0, std::ssize(bases) - static_cast<Place>(hit.place.length()));
        if (circular) return {rest, rest};
        const auto left = static_cast<Place>(hit.place.begin);
        return hit.reverse ? std::pair(rest - left, left) : std::pair(left, rest - left);
    }
};

/// Marks the breaks of an alignment with the codon at every base, and gives its residues.
void read_residues(const MatrixAlignment& alignment, std::span<const Codon> codons, MarkerHit& hit) {
    std::size_t next = alignment.query.begin;
    std::size_t tgas = 0;
    for (const auto pair : alignment.pairs) {
        if (!pair) continue;
        hit.broken |= (*pair + 3 - next) % 3 != 0;
        for (std::size_t place = *pair - (*pair - std::min(*pair, next)) / 3 * 3; place <= *pair;
             place += 3) {
            const char residue = amino_acid_of(codons[place]);
            tgas += codons[place] == tga_codon ? 1 : 0;
            hit.broken |= residue == '*' && codons[place] != tga_codon;
            hit.protein += residue == '*' ? 'X' : residue;
        }
        next = *pair + 3;
    }
    // One may be a mutation, but several and no other break are a genetic code.
    hit.code_4 |= tgas > 1 && !hit.broken;
    hit.broken |= tgas > 0 && !hit.code_4;
}

std::optional<MarkerHit> whole_of(const HitStrand& strand) {
    const MarkerHit& part = strand.hit;
    const auto [room_before, room_after] = strand.room();
    const auto missing_before = static_cast<Place>(part.in_target.begin);
    const auto missing_after = static_cast<Place>(part.target.protein.size() - part.in_target.end);
    const bool could_grow = std::min(missing_before, room_before / 3) >= fewest_missing ||
                            std::min(missing_after, room_after / 3) >= fewest_missing;
    if (part.broken || !(part.cut_short || could_grow)) return std::nullopt;

    const Place before = std::min(room_before, 3 * (missing_before + reach)) / 3 * 3;
    const Place after = std::min(room_after, 3 * (missing_after + reach));
    std::vector<Codon> codons;
    for (Place place = -before; place + 3 <= static_cast<Place>(part.place.length()) + after; ++place)
        codons.push_back(make_codon(strand[place], strand[place + 1], strand[place + 2]));
    std::vector<std::uint8_t> symbols(codons.size());
    std::ranges::transform(codons, symbols.begin(), symbol_of);

    // The band holds the part's own gaps too.
    const Place drift = static_cast<Place>(part.place.length() / 3 - part.in_target.length());
    const Band band{before / 3 - missing_before + drift / 2, reach + std::abs(drift) / 2};
    const OwnedMatrix pairwise(part.target.profile ? "" : part.target.protein);
    const MatrixAlignment alignment =
        align_to_matrix({symbols, 3}, part.target.profile.value_or(pairwise.view()), band);
    if (alignment.score < part.score + least_gain) return std::nullopt;

    MarkerHit whole(part.target, alignment, symbols.size());
    const Place first = static_cast<Place>(alignment.query.begin) - before;
    const Place last = static_cast<Place>(alignment.query.end) - 1 - before;
    whole.place.begin = strand.wrapped(std::min(strand.forward(first), strand.forward(last)));
    whole.place.end = whole.place.begin + alignment.query.length();
    whole.reverse = part.reverse;
    whole.code_4 = part.code_4;
    whole.cut_short =
        part.cut_short && alignment.reference.length() + fewest_missing <= part.target.protein.size();
    read_residues(alignment, codons, whole);
    return whole;
}
}  // namespace

void join_broken_genes(SequenceView bases, bool circular, MarkerEvidence& evidence) {
    if (evidence.hits.empty() && evidence.faint.empty()) return;
    evidence.rank_hits(bases.size());
    MarkerEvidence wholes;
    std::size_t attempts = 0;
    for (const auto* parts : {&evidence.hits, &evidence.faint}) {
        for (const MarkerHit& part : *parts) {
            const auto holds_part = [&](const MarkerHit& hit) {
                return hit.marker.sure() && 2 * overlap(hit.place, part.place) > part.place.length();
            };
            const bool is_faint = parts == &evidence.faint;
            if (!is_relaxase(part.marker.gene) ||
                (is_faint && std::ranges::any_of(evidence.hits, holds_part)))
                continue;
            if (std::ranges::any_of(wholes.hits, holds_part) || ++attempts > most_attempts) continue;
            if (auto whole = whole_of({bases, circular, part})) wholes.add(std::move(*whole));
        }
    }
    evidence.merge(wholes);
    evidence.rank_hits(bases.size());
}
}  // namespace plasmob
