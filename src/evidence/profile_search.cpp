#include "plasmob/evidence/profile_search.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "plasmob/evidence/matrix_alignment.hpp"

namespace plasmob {
namespace {
/// In half bits. Chance reaches it in about one open frame in thirty.
constexpr int least_match = 48;
constexpr std::size_t most_aligned = 3;

/// Poly-A reads as lysines, which the profiles of AT-rich families reward in most places. Two residues of a
/// real gene are the same less than one time in ten.
bool is_monotonous(std::span<const std::uint8_t> symbols) {
    std::array<std::size_t, 256> counts{};
    std::size_t same_pairs = 0;
    for (const std::uint8_t symbol : symbols) same_pairs += counts[symbol]++;
    return 2 * same_pairs * 7 > symbols.size() * symbols.size();
}

void search(const MarkerProfiles& profiles, const Translation& translation, const FrameSpan& open_frame,
            MarkerEvidence& evidence) {
    thread_local std::vector<std::uint8_t> symbols;
    const auto codons = slice(translation[open_frame.frame], open_frame.codons);
    symbols.resize(codons.size());
    std::ranges::transform(codons, symbols.begin(), symbol_of);
    auto matches = profiles.filter(symbols, least_match);
    std::ranges::stable_sort(matches, std::greater{}, &MarkerProfiles::Match::score);
    matches.resize(std::min(matches.size(), most_aligned));
    for (const auto& [target, diagonal, score] : matches) {
        const MatrixAlignment alignment = align_to_matrix({symbols}, *target->profile, {diagonal, gap_room});
        if (alignment.score > 0 && !is_monotonous(slice(std::span(symbols), alignment.query)))
            add_match(translation, open_frame, *target, alignment, evidence);
    }
}
}  // namespace

MarkerEvidence find_distant_markers(const MarkerProfiles& profiles, const Translation& translation,
                                    const CoveredBases& explained) {
    MarkerEvidence evidence;
    for (std::size_t frame = 0; frame < SixFrames::count && !profiles.all().empty(); ++frame) {
        for (const Interval codons : translation.coding_frames(frame)) {
            if (codons.length() >= fewest_profile_codons &&
                needs_profile_search(translation.place_of(frame, codons), explained))
                search(profiles, translation, {frame, codons}, evidence);
        }
    }
    return evidence;
}
}  // namespace plasmob
