#pragma once
#include <array>
#include <cstddef>
#include <span>

#include "plasmob/iea/genetic_code.hpp"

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

    explicit GeneModel(const GeneticCode& code);

    /// The score of each codon inside a gene, where the share of G and C is `gc`.
    [[nodiscard]] const ByCodon<float>& coding_scores(double gc) const;

    /// The cost of a gene that begins with this codon; minus infinity unless it is a start.
    [[nodiscard]] float start_score(Codon codon) const { return start_scores_[codon]; }
    /// For the best Shine-Dalgarno motif before a start codon; `upstream` is its frame up to that codon.
    [[nodiscard]] float binding_site_score(std::span<const Codon> upstream) const;

private:
    static constexpr std::size_t gc_steps = 50;

    std::array<ByCodon<float>, gc_steps + 1> coding_scores_{};
    ByCodon<float> start_scores_{};
};
}  // namespace plasmob
