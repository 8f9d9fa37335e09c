#include "plasmob/genes/gene_model.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <mutex>
#include <optional>

namespace plasmob {
namespace {
// The constants of this file were chosen for agreement with Prodigal on training plasmids.

/// Residues in 1,000, in plasmid genes of about 50% GC.
constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";
constexpr std::array<double, amino_acids.size()> residue_use = {91, 12, 55, 62, 38, 66, 21, 54, 53, 96,
                                                                26, 40, 42, 42, 66, 65, 56, 65, 15, 30};

/// How strongly each codon position follows the log odds of GC: the third, being mostly silent, overshoots.
constexpr double gc_response_1 = 0.7;
constexpr double gc_response_2 = 0.55;
constexpr double gc_response_3 = 1.5;
/// Of CTA, ATA, AGA, AGG and CGA, which most bacteria avoid.
constexpr double rare_codon_preference = -0.85;
/// Makes up for real DNA between genes being more like a gene than random DNA is.
constexpr double codon_cost = 0.016;
constexpr double unknown_codon_score = -0.1;

constexpr double atg_score = -5;
constexpr double gtg_score = -8.5;
constexpr double ttg_score = -9.5;
/// For each base past the second that a stretch shares with the Shine-Dalgarno sequence.
constexpr double paired_base_score = 1.9;

constexpr bool is_gc(unsigned base) {
    return base == 1 || base == 2;
}

constexpr bool is_rare(Codon codon) {
    return codon == codon_of("CTA") || codon == codon_of("ATA") || codon == codon_of("AGA") ||
           codon == codon_of("AGG") || codon == codon_of("CGA");
}

/// The share of each codon at 50% GC, but for a common factor.
std::array<double, codon_count> neutral_codon_use(const GeneticCode& code) {
    std::array<double, codon_count> use{};
    std::array<double, amino_acids.size()> family_total{};
    for (Codon codon = 0; codon < codon_count; ++codon) {
        if (code.is_stop(codon)) continue;
        use[codon] = std::exp(rare_codon_preference * is_rare(codon));
        family_total[amino_acids.find(code.amino_acid(codon))] += use[codon];
    }
    for (Codon codon = 0; codon < codon_count; ++codon) {
        const std::size_t family = amino_acids.find(code.amino_acid(codon));
        if (family != std::string_view::npos) use[codon] *= residue_use[family] / family_total[family];
    }
    return use;
}

GeneModel::ByCodon<float> scores_at(double gc, const std::array<double, codon_count>& neutral_use) {
    const double odds = gc / (1 - gc);
    const std::array<double, 3> pull = {std::pow(odds, gc_response_1), std::pow(odds, gc_response_2),
                                        std::pow(odds, gc_response_3)};
    std::array<double, codon_count> use = neutral_use;
    std::array<double, codon_count> chance{};
    double total = 0;
    for (Codon codon = 0; codon < codon_count; ++codon) {
        chance[codon] = 1;
        for (std::size_t position = 0; position < 3; ++position) {
            const bool strong = is_gc((codon >> (4 - 2 * position)) % 4);
            if (strong) use[codon] *= pull[position];
            chance[codon] *= (strong ? gc : 1 - gc) / 2;
        }
        total += use[codon];
    }
    GeneModel::ByCodon<float> scores{};
    for (Codon codon = 0; codon < codon_count; ++codon) {
        if (use[codon] > 0) scores[codon] = std::log(use[codon] / total / chance[codon]) - codon_cost;
    }
    scores[unknown_codon] = unknown_codon_score;
    return scores;
}

constexpr std::size_t motif_length = 6;

/// For each 6-mer, the most bases in a row that it shares with AGGAGG.
constexpr auto motif_matches = [] {
    constexpr unsigned motif = codon_of("AGG") * codon_count + codon_of("AGG");
    std::array<std::uint8_t, codon_count * codon_count> matches{};
    for (unsigned word = 0; word < matches.size(); ++word) {
        std::uint8_t run = 0;
        for (unsigned base = 0; base < motif_length; ++base) {
            run = ((word ^ motif) >> (2 * base)) % 4 == 0 ? run + 1 : 0;
            matches[word] = std::max(matches[word], run);
        }
    }
    return matches;
}();
}  // namespace

const float GeneModel::best_binding_site = paired_base_score * (motif_length - 2);

GeneModel::GeneModel(const GeneticCode& code) {
    const auto neutral_use = neutral_codon_use(code);
    for (std::size_t step = 0; step <= gc_steps; ++step) {
        const double gc = std::clamp(static_cast<double>(step) / gc_steps, 0.2, 0.76);
        coding_scores_[step] = scores_at(gc, neutral_use);
        for (Codon codon = 0; codon < codon_count; ++codon)
            rough_scores_[step][codon] =
                std::clamp(std::lround(rough_zero + rough_unit * coding_scores_[step][codon]), 0L, 255L);
    }
    start_scores_.fill(-INFINITY);
    start_scores_[codon_of("ATG")] = atg_score;
    start_scores_[codon_of("GTG")] = gtg_score;
    start_scores_[codon_of("TTG")] = ttg_score;
}

const GeneModel& GeneModel::of(const GeneticCode& code) {
    static std::array<std::once_flag, genetic_codes.size()> built;
    static std::array<std::optional<GeneModel>, genetic_codes.size()> models;
    const std::size_t index = index_of(code);
    std::call_once(built.at(index), [&] { models[index].emplace(code); });
    return *models[index];
}

float GeneModel::binding_site_score(std::span<const Codon> upstream) const {
    constexpr unsigned shortest_spacer = 4;
    constexpr unsigned longest_spacer = 10;
    // Two bits a base, the nearest lowest. What is unknown reads as C, which the motif lacks.
    std::uint64_t bases = 0x5555'5555'5555'5555;
    for (const Codon codon : upstream.last(std::min(binding_site_reach, upstream.size())))
        bases = bases * codon_count + (codon == unknown_codon ? codon_of("CCC") : codon);
    std::uint8_t paired = 2;
    for (unsigned spacer = shortest_spacer; spacer <= longest_spacer; ++spacer)
        paired = std::max(paired, motif_matches[(bases >> (2 * spacer)) % motif_matches.size()]);
    return paired_base_score * (paired - 2);
}
}  // namespace plasmob
