#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "plasmob/genes/genetic_code.hpp"

namespace plasmob {
/// How much a stretch of DNA looks like a gene, as natural logarithms of odds against random DNA of the same
/// GC content. It has no trained tables: codon use follows from amino acid use and GC content.
class GeneModel {
public:
    /// By codon; the last entry is for unknown_codon.
    template <class Value>
    using ByCodon = std::array<Value, codon_count + 1>;

    /// No ribosome binding site scores more.
    static const float best_binding_site;
    /// How many codons before a start codon are searched for one.
    static constexpr std::size_t binding_site_reach = 6;

    /// Built at first use. `code` is one of genetic_codes. Thread-safe.
    [[nodiscard]] static const GeneModel& of(const GeneticCode& code);
    explicit GeneModel(const GeneticCode& code);

    /// The share of G and C to score some codons at: their own, drawn towards that of the whole sequence.
    [[nodiscard]] static double gc_for(std::size_t strong_bases, std::size_t codons, double sequence_gc) {
        constexpr double sequence_weight = 200;
        return (strong_bases + sequence_gc * sequence_weight) / (3 * codons + sequence_weight);
    }

    /// The score of each codon inside a gene, where the share of G and C is `gc`.
    [[nodiscard]] const ByCodon<float>& coding_scores(double gc) const { return coding_scores_[step_of(gc)]; }
    /// The same for vector code, in bytes: rough_zero + rough_unit x score.
    [[nodiscard]] const std::uint8_t* rough_scores(double gc) const {
        return rough_scores_[step_of(gc)].data();
    }
    static constexpr int rough_zero = 160;
    static constexpr int rough_unit = 40;

    /// The cost of a gene that begins with this codon; minus infinity unless it is a start.
    [[nodiscard]] float start_score(Codon codon) const { return start_scores_[codon]; }
    /// For the best Shine-Dalgarno motif before a start codon; `upstream` is its frame up to that codon.
    [[nodiscard]] float binding_site_score(std::span<const Codon> upstream) const;

private:
    static constexpr std::size_t gc_steps = 50;
    static std::size_t step_of(double gc) { return static_cast<std::size_t>(gc * gc_steps * 2 + 1) / 2; }

    std::array<ByCodon<float>, gc_steps + 1> coding_scores_{};
    alignas(16) std::array<std::array<std::uint8_t, codon_count>, gc_steps + 1> rough_scores_{};
    ByCodon<float> start_scores_{};
};
}  // namespace plasmob
