#include "plasmob/scoring/relaxase_notes.hpp"

#include <algorithm>

namespace plasmob {
namespace {
/// Scaffolders write 100 Ns for a gap of any size.
constexpr std::size_t shortest_gap = 100;
/// With more unknown bases than one in this many, few seeds are left.
constexpr std::size_t bases_per_unknown = 20;

bool has_gap(SequenceView bases) {
    const std::size_t unknown = bases.size() - usable_bases(bases);
    if (unknown * bases_per_unknown > bases.size()) return true;
    return unknown >= shortest_gap &&
           std::search_n(bases.begin(), bases.end(), shortest_gap, unknown_base) != bases.end();
}
}  // namespace

Notes notes_on_relaxase(std::span<const MarkerHit> hits) {
    Notes notes;
    const auto hit =
        std::ranges::find_if(hits, is_relaxase, [](const MarkerHit& one) { return one.marker.gene; });
    if (hit == hits.end()) return notes;
    notes.set(Note::broken_relaxase, hit->broken);
    notes.set(Note::truncated_relaxase, hit->cut_short && hit->coverage() < least_whole_coverage);
    notes.set(Note::code_4, hit->code_4);
    return notes;
}

Notes reasons_to_doubt_absence(SequenceView bases, bool complete, const Observations& seen,
                               const std::optional<Combiner>& frame_check) {
    const bool all_known = seen.tetramers.total + 3 == bases.size();
    if (!all_known && has_gap(bases)) return {Note::long_gap};
    if (!complete || !frame_check || seen.code_4) return {};
    const float broken = frame_check->weigh(std::array{&seen})[0][1];
    return broken >= frame_check->cutoff("least_broken") ? Notes{Note::broken_frames} : Notes{};
}
}  // namespace plasmob
