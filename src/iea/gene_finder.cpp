#include "plasmob/iea/gene_finder.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <tuple>

#include "plasmob/iea/gene_model.hpp"

namespace plasmob {
namespace {
// Lengths are in codons, with the stop.
constexpr std::size_t shortest_gene = 30;
constexpr std::size_t shortest_cut_gene = 20;
/// A frame's GC content is drawn towards that of the whole sequence, which counts as this many bases.
constexpr double sequence_gc_weight = 200;
/// Stands for the start codon of a gene that begins before the sequence does.
constexpr double cut_start_score = -1.5;
/// In bases; less than the shortest gene, so that no open frame gives two.
constexpr std::size_t longest_overlap = 57;
/// Of one open frame, the best are kept: a repeat could offer millions.
constexpr std::size_t most_starts = 32;
constexpr std::size_t shortest_parallel_sequence = 200'000;

struct Candidate {
    FoundGene gene;
    double score = 0;

    friend bool operator<(const Candidate& left, const Candidate& right) {
        return std::tie(left.gene.span.end, left.gene.span.begin, left.gene.reverse) <
               std::tie(right.gene.span.end, right.gene.span.begin, right.gene.reverse);
    }
};

const GeneModel& model_for(const GeneticCode& code) {
    static std::array<std::once_flag, genetic_codes.size()> built;
    static std::array<std::optional<GeneModel>, genetic_codes.size()> models;
    const std::size_t index = index_of(code);
    std::call_once(built.at(index), [&] { models[index].emplace(code); });
    return *models[index];
}

constexpr auto gc_in_codon = [] {
    GeneModel::ByCodon<std::uint8_t> counts{};
    for (Codon codon = 0; codon < codon_count; ++codon) {
        for (const int base : {codon / 16, codon / 4 % 4, codon % 4}) counts[codon] += base == 1 || base == 2;
    }
    counts[unknown_codon] = 1;
    return counts;
}();

double gc_content(SequenceView bases) {
    // One count of each kind keeps the share defined. Counts of one byte let the compiler use full vectors.
    constexpr std::size_t block = 240;
    std::size_t strong = 1;
    std::size_t usable = 2;
    for (std::size_t begin = 0; begin < bases.size(); begin += block) {
        std::uint8_t block_strong = 0;
        std::uint8_t block_usable = 0;
        for (const Base base : bases.subspan(begin, std::min(block, bases.size() - begin))) {
            block_strong += static_cast<Base>(base - 1) < 2;
            block_usable += base != unknown_base;
        }
        strong += block_strong;
        usable += block_usable;
    }
    return static_cast<double>(strong) / usable;
}

/// Lists the stretches of one reading frame that score above zero as genes.
struct FrameScan {
    const GeneModel& model;
    std::span<const Codon> codons;
    /// Bases before the first codon, on the frame's own strand.
    std::size_t offset;
    bool reverse;
    std::size_t sequence_length;
    double sequence_gc;
    std::vector<Candidate>& candidates;

    void run() const {
        std::size_t begin = 0;
        std::size_t gc = 0;
        for (std::size_t place = 0; place < codons.size(); ++place) {
            gc += gc_in_codon[codons[place]];
            if (!model.is_stop(codons[place])) continue;
            score_open_frame({begin, place + 1}, gc);
            begin = place + 1;
            gc = 0;
        }
        score_open_frame({begin, codons.size()}, gc);
    }

    // Walks upstream from the stop. A start is worth keeping only if it beats every shorter form of the gene.
    // Inlined, it would take the registers of the loop above.
    [[gnu::noinline]] void score_open_frame(Interval open, std::size_t gc) const {
        const bool cut = open.begin == 0 || (open.end == codons.size() && !model.is_stop(codons.back()));
        const std::size_t shortest = cut ? shortest_cut_gene : shortest_gene;
        if (open.length() < shortest) return;
        const auto& scores = model.coding_scores((gc + sequence_gc * sequence_gc_weight) /
                                                 (3 * open.length() + sequence_gc_weight));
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
        while (place > open.end - shortest + 1) coding += scores[codons[--place]];
        while (place > open.begin) {
            const Codon codon = codons[--place];
            if (model.is_start(codon)) {
                double score = coding + model.start_score(codon);
                if (score + GeneModel::best_binding_site > best)
                    score += model.binding_site_score(codons.first(place));
                if (score > best) keep(place, score);
            }
            coding += scores[codon];
        }
        if (open.begin == 0 && coding + cut_start_score > best) keep(0, coding + cut_start_score);
    }

    [[nodiscard]] FoundGene located(Interval gene) const {
        const Interval span = {offset + 3 * gene.begin, offset + 3 * gene.end};
        const Interval mirrored = {sequence_length - span.end, sequence_length - span.begin};
        return {reverse ? mirrored : span, reverse};
    }
};

/// The candidates, sorted by their ends, with the highest total score of which no two overlap by much:
/// weighted interval scheduling.
std::vector<FoundGene> best_chain(const std::vector<Candidate>& candidates) {
    // The best chain so far, each time that it changes.
    struct Chain {
        const FoundGene* last = nullptr;
        double score = 0;
        std::size_t rest = 0;
    };
    std::vector<Chain> chains(1);
    for (const Candidate& candidate : candidates) {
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
    }
    std::vector<FoundGene> genes;
    for (std::size_t link = chains.size() - 1; link > 0; link = chains[link].rest)
        genes.push_back(*chains[link].last);
    std::ranges::reverse(genes);
    return genes;
}
}  // namespace

std::vector<FoundGene> find_genes(SequenceView bases, const GeneticCode& code, ThreadPool* pool) {
    const GeneModel& model = model_for(code);
    const double gc = gc_content(bases);
    // Ties must fall the same way from either strand.
    const bool flipped = reverse_sorts_first(bases);
    const auto scan = [&](const SixFrames& frames, std::size_t frame, std::vector<Candidate>& found) {
        FrameScan{model, frames[frame], frame % 3, (frame >= 3) != flipped, bases.size(), gc, found}.run();
    };

    std::vector<Candidate> candidates;
    if (pool != nullptr && bases.size() >= shortest_parallel_sequence) {
        std::array<std::vector<Candidate>, SixFrames::count> by_frame;
        pool->for_each(3, [&](std::size_t offset) {
            SixFrames frames;
            const std::array pair = {offset, frames.assign_pair(bases, offset)};
            pool->for_each(pair.size(), [&](std::size_t i) {
                scan(frames, pair[i], by_frame[pair[i]]);
                std::sort(by_frame[pair[i]].begin(), by_frame[pair[i]].end());
            });
        });
        for (const auto& found : by_frame) {
            const auto added = candidates.insert(candidates.end(), found.begin(), found.end());
            std::inplace_merge(candidates.begin(), added, candidates.end());
        }
    } else {
        const SixFrames frames(bases);
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) scan(frames, frame, candidates);
        std::sort(candidates.begin(), candidates.end());
    }

    std::vector<FoundGene> genes = best_chain(candidates);
    if (flipped) {
        std::ranges::reverse(genes);
        for (FoundGene& gene : genes)
            gene = {{bases.size() - gene.span.end, bases.size() - gene.span.begin}, !gene.reverse};
    }
    return genes;
}
}  // namespace plasmob
