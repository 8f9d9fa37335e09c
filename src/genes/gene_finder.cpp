#include "plasmob/genes/gene_finder.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

#include "plasmob/genes/coding_score.hpp"
#include "plasmob/genes/gene_model.hpp"
#include "plasmob/genes/open_frames.hpp"

namespace plasmob {
namespace {
/// Stands for the start codon of a gene that begins before the sequence does.
constexpr double cut_start_score = -1.5;
/// In bases; less than the shortest gene, so that no open frame gives two.
constexpr std::size_t longest_overlap = 57;
/// Of one open frame, so many are kept, the best among them: a repeat could offer millions.
constexpr std::size_t most_starts = 32;
/// The bases that a part reads beyond each of its ends: more than nearly any open frame.
constexpr std::size_t part_margin = 4000;

struct Candidate {
    FoundGene gene;
    double score = 0;

    friend bool operator<(const Candidate& left, const Candidate& right) {
        return std::tie(left.gene.span.end, left.gene.span.begin, left.gene.reverse) <
               std::tie(right.gene.span.end, right.gene.span.begin, right.gene.reverse);
    }
};

/// Lists the stretches of one reading frame that score above zero as genes.
struct FrameScan {
    const GeneModel& model;
    std::span<const Codon> codons;
    /// Bases before the first codon, on the frame's own strand.
    std::size_t offset;
    bool reverse;
    /// The bases that the frame was read from.
    Interval piece;
    double sequence_gc;
    std::vector<Candidate>& candidates;

    // Walks upstream from the stop. A start is worth keeping only if it beats every shorter form of the gene.
    // Inlined, its sums would be kept in memory.
    [[gnu::noinline]] void add(const OpenFrame& frame) const {
        const Interval open = frame.codons;
        const auto& scores = model.coding_scores(GeneModel::gc_for(frame.gc, open.length(), sequence_gc));
        double coding = 0;
        double best = 0;
        std::size_t starts = 0;
        const auto keep = [&](std::size_t begin, double score) {
            if (starts < most_starts) candidates.emplace_back();
            const std::size_t first = candidates.size() - std::min(starts + 1, most_starts);
            candidates[first + starts++ % most_starts] = {located({begin, open.end}), score};
            best = score;
        };
        std::size_t place = open.end;
        while (place > open.end - frame.shortest + 1) coding += scores[codons[--place]];
        while (place > open.begin) {
            const Codon codon = codons[--place];
            const double without_site = coding + model.start_score(codon);
            if (without_site + GeneModel::best_binding_site > best) {
                const double score = without_site + model.binding_site_score(codons.first(place));
                if (score > best) keep(place, score);
            }
            coding += scores[codon];
        }
        if (open.begin == 0 && coding + cut_start_score > best) keep(0, coding + cut_start_score);
    }

    /// Quicker for a frame that is likely to be a gene: it walks downstream from the frame's start, and only
    /// until no later start could be the best.
    void add_from_upstream(Interval open) const {
        const CodingScore whole = coding_of(slice(codons, open), sequence_gc);
        const auto& scores = model.coding_scores(whole.gc);
        const std::size_t end = std::min(open.end + 1, codons.size());
        const std::size_t shortest =
            open.begin == 0 || open.end == codons.size() ? shortest_cut_gene : shortest_gene;
        float coding = whole.score;
        float best = 0;
        std::size_t starts = 0;
        const auto offer = [&](std::size_t begin, float score) {
            if (score <= (starts < most_starts ? 0 : best)) return;
            if (starts++ < most_starts) candidates.emplace_back();
            candidates.back() = {located({begin, end}), score};
            best = std::max(best, score);
        };
        if (open.begin == 0 && shortest <= end) offer(0, coding + cut_start_score);
        for (std::size_t place = open.begin;
             place + shortest <= end && coding + GeneModel::best_binding_site > best; ++place) {
            coding -= codons[place] == unknown_codon ? 0 : scores[codons[place]];
            const float without_site = coding + model.start_score(codons[place]);
            if (without_site + GeneModel::best_binding_site > best)
                offer(place, without_site + model.binding_site_score(codons.first(place)));
        }
    }

    [[nodiscard]] FoundGene located(Interval gene) const {
        const Interval span = {offset + 3 * gene.begin, offset + 3 * gene.end};
        if (reverse) return {{piece.end - span.end, piece.end - span.begin}, true};
        return {{piece.begin + span.begin, piece.begin + span.end}, false};
    }
};

/// A sequence, with places counted along the strand that sorts first, so that ties fall the same way from
/// either strand.
class GeneSearch {
public:
    GeneSearch(SequenceView bases, const GeneticCode& code)
        : bases_(bases),
          code_(code),
          model_(GeneModel::of(code)),
          gc_(gc_content(bases)),
          flipped_(reverse_sorts_first(bases)) {}

    /// A cut that an open frame crosses for a whole margin is left out.
    [[nodiscard]] std::vector<Interval> parts(std::size_t longest) const {
        const std::size_t count = Windows(bases_.size(), std::max(longest, 2 * part_margin)).size();
        std::vector<Interval> parts;
        for (std::size_t i = 0; i < count; ++i) {
            const Interval share = Portion{i, count}.of(bases_.size());
            if (i == 0 || can_cut_at(share.begin)) parts.push_back(share);
            parts.back().end = share.end;
        }
        return parts;
    }

    /// Those whose last base is in one of parts(), sorted.
    [[nodiscard]] std::vector<Candidate> candidates_in(Interval part) const {
        const Interval piece = {part.begin - std::min(part.begin, part_margin),
                                std::min(part.end + part_margin, bases_.size())};
        thread_local SixFrames frames;
        thread_local std::vector<OpenFrame> open_frames;
        frames.assign(slice(bases_, as_given(piece)));
        std::vector<Candidate> found;
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
            const FrameScan scan{model_, frames[frame], frame % 3, (frame >= 3) != flipped_,
                                 piece,  gc_,           found};
            list_open_frames(frames[frame], code_, open_frames);
            for (const OpenFrame& open : open_frames) scan.add(open);
        }
        std::erase_if(found, [&](const Candidate& one) { return !part.contains(one.gene.span.end - 1); });
        std::sort(found.begin(), found.end());
        return found;
    }

    [[nodiscard]] std::vector<FoundGene> as_given(std::vector<FoundGene> genes) const {
        if (flipped_) std::ranges::reverse(genes);
        for (FoundGene& gene : genes) gene = {as_given(gene.span), gene.reverse != flipped_};
        return genes;
    }

private:
    [[nodiscard]] Interval as_given(Interval span) const {
        return flipped_ ? Interval{bases_.size() - span.end, bases_.size() - span.begin} : span;
    }

    /// Whether each open frame across the place lies within the margins, with the binding site before it.
    [[nodiscard]] bool can_cut_at(std::size_t place) const {
        constexpr std::size_t reach = part_margin - 3 * GeneModel::binding_site_reach;
        return has_stop_in_every_frame({place - reach, place}) &&
               has_stop_in_every_frame({place, place + reach});
    }

    [[nodiscard]] bool has_stop_in_every_frame(Interval span) const {
        const SixFrames frames(slice(bases_, as_given(span)));
        const auto is_stop = [&](Codon codon) { return code_.is_stop(codon); };
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
            if (std::ranges::none_of(frames[frame], is_stop)) return false;
        }
        return true;
    }

    SequenceView bases_;
    GeneticCode code_;
    const GeneModel& model_;
    double gc_;
    bool flipped_;
};

/// The candidates, sorted by their ends, with the highest total score of which no two overlap by much:
/// weighted interval scheduling.
std::vector<FoundGene> best_chain(std::span<const std::vector<Candidate>> by_part) {
    // The best chain so far, each time that it changes.
    struct Chain {
        const FoundGene* last = nullptr;
        double score = 0;
        std::size_t rest = 0;
    };
    std::size_t candidate_count = 0;
    for (const auto& candidates : by_part) candidate_count += candidates.size();
    std::vector<Chain> chains;
    chains.reserve(candidate_count + 1);
    chains.emplace_back();
    const auto offer = [&](const Candidate& candidate) {
        const auto leaves_room = [&](const Chain& chain) {
            return chain.last == nullptr ||
                   chain.last->span.end <= candidate.gene.span.begin + longest_overlap;
        };
        // Nearly always one of the last few, so the search widens from there.
        std::size_t reach = 8;
        while (reach < chains.size() && !leaves_room(chains[chains.size() - reach])) reach *= 2;
        const auto from = chains.end() - std::min(reach, chains.size());
        const std::size_t rest = std::partition_point(from, chains.end(), leaves_room) - chains.begin() - 1;
        const double score = chains[rest].score + candidate.score;
        if (score > chains.back().score) chains.push_back({&candidate.gene, score, rest});
    };
    for (const auto& candidates : by_part) std::ranges::for_each(candidates, offer);
    std::vector<FoundGene> genes;
    for (std::size_t link = chains.size() - 1; link > 0; link = chains[link].rest)
        genes.push_back(*chains[link].last);
    std::ranges::reverse(genes);
    return genes;
}
}  // namespace

std::vector<FoundGene> find_genes(SequenceView bases, const GeneticCode& code, ThreadPool* pool,
                                  std::size_t longest_part) {
    const GeneSearch search(bases, code);
    const std::vector<Interval> parts = search.parts(longest_part);
    std::vector<std::vector<Candidate>> by_part(parts.size());
    const auto scan = [&](std::size_t part) { by_part[part] = search.candidates_in(parts[part]); };
    if (pool != nullptr && parts.size() > 1) {
        pool->for_each(parts.size(), scan);
    } else {
        for (std::size_t part = 0; part < parts.size(); ++part) scan(part);
    }
    return search.as_given(best_chain(by_part));
}

std::vector<FoundGene> find_genes_among(const FrameParts& open_frames, const SixFrames& frames,
                                        std::size_t length, double sequence_gc) {
    thread_local std::vector<Candidate> found;
    found.clear();
    static const GeneModel& model = GeneModel::of(code_11);
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const auto codons = frames[frame];
        const FrameScan scan{model, codons, frame % 3, frame >= 3, {0, length}, sequence_gc, found};
        for (const Interval open : open_frames[frame]) scan.add_from_upstream(open);
    }
    std::sort(found.begin(), found.end());
    return best_chain({&found, 1});
}
}  // namespace plasmob
