#include "plasmob/evidence/marker_search.hpp"

#include <algorithm>
#include <cmath>

namespace plasmob {
namespace {
/// Extension without gaps ends this far below its best score.
constexpr int drop_off = 16;
/// A match without gaps counts for what it scores above this, which a chance seed often reaches.
constexpr int chance_score = 30;
/// A reference is aligned once its matches count for this much.
constexpr int promising_score = 28;
/// How many references are aligned for one gene.
constexpr std::size_t most_aligned = 3;
/// An alignment of this score leaves no doubt about the gene.
constexpr int close_score = 800;
constexpr float highest_weak_confidence = 0.49F;

constexpr auto score_row_of_codon = [] {
    std::array<std::uint8_t, codon_count + 1> rows{};
    for (std::size_t codon = 0; codon < rows.size(); ++codon) rows[codon] = amino_acid_of(codon) % 32;
    return rows;
}();

/// The matches without gaps between an open frame and one reference, near one diagonal.
struct Candidate {
    std::uint32_t reference = 0;
    int score = 0;
    /// Of the best match: the place in the open frame less that in the reference, and its codons.
    std::ptrdiff_t diagonal = 0;
    Interval best;
    int best_score = 0;
    /// The end of the last match that counted.
    std::size_t reached = 0;
};

class Search {
public:
    Search(const MarkerIndex& index, const Translation& translation, std::uint32_t left_out_group)
        : index_(index), translation_(translation), left_out_group_(left_out_group) {
        latest_.resize(std::max(latest_.size(), index.references().size()));
    }

    void search(const FrameSpan& open_frame, std::span<const SeedHit> seeds) {
        open_frame_ = open_frame;
        codons_ = slice(translation_[open_frame.frame], open_frame.codons);
        candidates_.clear();
        reported_.clear();
        for (const SeedHit seed : seeds) follow(seed);
        std::erase_if(candidates_,
                      [](const Candidate& candidate) { return candidate.score < promising_score; });
        std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::score);
        if (!candidates_.empty()) protein_ = translate(codons_);
        while (!candidates_.empty()) align_best();
    }

    MarkerEvidence evidence;

private:
    void follow(SeedHit seed) {
        const std::size_t place = seed.codon - open_frame_.codons.begin;
        const std::uint32_t number = index_.reference_at(seed.residue);
        std::uint32_t& latest = latest_[number];
        const bool met = latest < candidates_.size() && candidates_[latest].reference == number;
        if (met && place < candidates_[latest].reached) return;
        const auto& reference = index_.references()[number];
        if (left_out_group_ != no_group && reference.sole_group == left_out_group_) return;

        const std::uint32_t in_reference = seed.residue - reference.first_residue;
        const auto [match, score] = extend(index_.protein_of(reference), in_reference, place);
        if (score <= chance_score) return;
        const std::ptrdiff_t diagonal = static_cast<std::ptrdiff_t>(place) - in_reference;
        if (!met || std::abs(diagonal - candidates_[latest].diagonal) > gap_room) {
            latest = candidates_.size();
            candidates_.push_back({number, 0, diagonal, match});
        }
        Candidate& candidate = candidates_[latest];
        candidate.score += score - chance_score;
        candidate.reached = match.end;
        if (score <= candidate.best_score) return;
        candidate.best_score = score;
        candidate.diagonal = diagonal;
        candidate.best = match;
    }

    /// The best match without gaps through a place, as codons of the open frame, and its score.
    [[nodiscard]] std::pair<Interval, int> extend(std::string_view protein, std::size_t in_protein,
                                                  std::size_t place) const {
        const auto walk = [&](std::ptrdiff_t first, std::ptrdiff_t direction, std::size_t room) {
            const Codon* codons = codons_.data() + place;
            const char* residues = protein.data() + in_protein;
            int score = 0;
            int best = 0;
            std::size_t best_steps = 0;
            std::ptrdiff_t at = first;
            for (std::size_t steps = 1; steps <= room && score > best - drop_off; ++steps, at += direction) {
                score += scores_[score_row_of_codon[codons[at]]][residues[at] & 31];
                best_steps = score > best ? steps : best_steps;
                best = std::max(best, score);
            }
            return std::pair(best_steps, best);
        };
        const auto left = walk(0, -1, std::min(place, in_protein) + 1);
        const auto right = walk(1, 1, std::min(codons_.size() - place, protein.size() - in_protein) - 1);
        return {{place + 1 - left.first, place + 1 + right.first}, left.second + right.second};
    }

    /// The parts of the open frame and of a candidate's reference that could be aligned with each other.
    [[nodiscard]] Alignment reach_of(const Candidate& candidate) const {
        const auto facing = [](std::ptrdiff_t length, std::ptrdiff_t other_start,
                               std::ptrdiff_t other_length) {
            const auto inside = [&](std::ptrdiff_t place) {
                return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(place, 0, length));
            };
            return Interval{inside(other_start - gap_room), inside(other_start + other_length + gap_room)};
        };
        const std::ptrdiff_t length = std::ssize(protein_of(candidate));
        return {0, facing(std::ssize(codons_), candidate.diagonal, length),
                facing(length, -candidate.diagonal, std::ssize(codons_))};
    }

    [[nodiscard]] std::string_view protein_of(const Candidate& candidate) const {
        return index_.protein_of(index_.references()[candidate.reference]);
    }

    [[nodiscard]] bool spans_its_reference(const Candidate& candidate) const {
        return candidate.best.length() * 100 >= protein_of(candidate).size() * 95;
    }

    /// Whether the best match leaves too little for gaps to matter: a twentieth of the reference or, where
    /// the open frame's ends cut that short, a few residues of a long overlap.
    [[nodiscard]] bool needs_no_gaps(const Candidate& candidate) const {
        constexpr std::ptrdiff_t long_overlap = 100;
        constexpr std::ptrdiff_t few_residues = 4;
        const std::ptrdiff_t shared =
            std::min(candidate.diagonal + std::ssize(protein_of(candidate)), std::ssize(codons_)) -
            std::max<std::ptrdiff_t>(candidate.diagonal, 0);
        return spans_its_reference(candidate) ||
               (shared >= std::min(long_overlap, std::ssize(codons_)) &&
                static_cast<std::ptrdiff_t>(candidate.best.length()) + few_residues >= shared);
    }

    /// Unless it needs no gaps, its start is yet to be found.
    [[nodiscard]] Alignment align(const Candidate& candidate) const {
        if (!needs_no_gaps(candidate)) return find_end(protein_, protein_of(candidate), reach_of(candidate));
        return without_gaps(candidate, candidate.best_score);
    }

    [[nodiscard]] static Alignment without_gaps(const Candidate& candidate, int score) {
        const Interval match = candidate.best;
        return {score, match, {match.begin - candidate.diagonal, match.end - candidate.diagonal}};
    }

    /// Aligns the first candidate and its closest rivals, and drops all that lie on the same gene.
    void align_best() {
        const Candidate first = candidates_.front();
        Interval gene = reach_of(first).query;
        const auto is_on_gene = [&](const Candidate& candidate) {
            return gene.contains((candidate.best.begin + candidate.best.end) / 2);
        };
        Candidate winner = first;
        Alignment best = align(first);
        // Rivals are worth their time for a real gene of which the first reference is no close relative.
        for (std::size_t i = 1, aligned = 1; i < candidates_.size() && aligned < most_aligned; ++i) {
            const Candidate& rival = candidates_[i];
            if (spans_its_reference(first) || 2 * rival.score < first.score ||
                !is_significant(best.score, 1) || best.score > close_score)
                break;
            if (!is_on_gene(rival)) continue;
            ++aligned;
            const Alignment tried = align(rival);
            if (tried.score <= best.score) continue;
            best = tried;
            winner = rival;
        }

        if (is_significant(best.score, largest_reported_e_value)) {
            if (!needs_no_gaps(winner)) best = find_start(protein_, protein_of(winner), best);
            report(winner, best);
            gene = best.query;
        } else if (is_significant(best.score, largest_faint_e_value)) {
            add(winner, without_gaps(winner, best.score));
        }
        candidates_.erase(candidates_.begin());
        std::erase_if(candidates_, is_on_gene);
    }

    /// The alignment's query is in codons of the open frame.
    void report(const Candidate& candidate, const Alignment& alignment) {
        const Interval aligned = alignment.query;
        const auto is_same_gene = [&](Interval earlier) {
            return 2 * overlap(earlier, aligned) > aligned.length();
        };
        if (std::ranges::any_of(reported_, is_same_gene)) return;
        reported_.push_back(aligned);
        add(candidate, alignment);
    }

    void add(const Candidate& candidate, const Alignment& alignment) {
        const auto& reference = index_.references()[candidate.reference];
        const MarkerTarget target{index_.gene_of(reference),
                                  index_.name_of(reference),
                                  index_.protein_of(reference),
                                  index_.residue_count(),
                                  std::nullopt,
                                  index_.mpf_of(reference)};
        add_match(translation_, open_frame_, target, alignment, evidence);
    }

    [[nodiscard]] bool is_significant(int score, double largest_e_value) const {
        return e_value(score, codons_.size(), index_.residue_count()) < largest_e_value;
    }

    const MarkerIndex& index_;
    const Translation& translation_;
    const std::uint32_t left_out_group_;
    const SubstitutionScores& scores_ = blosum62();
    FrameSpan open_frame_;
    std::span<const Codon> codons_;
    std::string protein_;
    std::vector<Interval> reported_;

    struct Scratch {
        std::vector<Candidate> candidates;
        /// For each reference, its newest candidate, if that candidate says so too: this is never cleared.
        std::vector<std::uint32_t> latest;
    };
    static Scratch& scratch() {
        thread_local Scratch own;
        return own;
    }
    std::vector<Candidate>& candidates_ = scratch().candidates;
    std::vector<std::uint32_t>& latest_ = scratch().latest;
};
}  // namespace

void add_match(const Translation& translation, const FrameSpan& open_frame, const MarkerTarget& target,
               const Alignment& alignment, MarkerEvidence& evidence) {
    const auto [frame, open] = open_frame;
    const Interval aligned{open.begin + alignment.query.begin, open.begin + alignment.query.end};
    if (!translation.owned(frame).contains(aligned.begin + aligned.length() / 2)) return;
    MarkerHit hit(target, alignment, open.length());
    hit.place = translation.place_of(frame, aligned);
    hit.reverse = frame >= 3;
    hit.protein = translate(slice(translation[frame], aligned));
    hit.code_4 = translation.reads_through_tga();
    const auto lacks_room = [&](std::size_t missing, std::size_t room) {
        return missing >= room + std::max<std::size_t>(25, target.protein.size() / 8);
    };
    hit.cut_short = (open.begin > 0 && lacks_room(hit.in_target.begin, aligned.begin - open.begin)) ||
                    (open.end < translation[frame].size() &&
                     lacks_room(target.protein.size() - hit.in_target.end, open.end - aligned.end));
    // A relaxase's domain may be all that it needs, but half a machine is none.
    if (hit.cut_short && !is_relaxase(target.gene) && hit.coverage() < least_whole_coverage)
        hit.marker.confidence = std::min(hit.marker.confidence, highest_weak_confidence);
    evidence.add(std::move(hit));
}

MarkerEvidence find_markers(const MarkerIndex& index, const Translation& translation,
                            std::uint32_t left_out_group, const FrameParts* careful) {
    Search search(index, translation, left_out_group);
    thread_local std::vector<SeedHit> seeds;
    index.seeds().find(translation, careful, seeds);
    for (const SeedHit seed : seeds) index.prefetch(seed.residue);
    for (auto first = seeds.begin(), last = first; first != seeds.end(); first = last) {
        const Interval codons = translation.open_frame_at(first->frame, first->codon).value();
        while (last != seeds.end() && last->frame == first->frame && last->codon < codons.end) ++last;
        search.search({first->frame, codons}, {first, last});
    }
    return std::move(search.evidence);
}
}  // namespace plasmob
