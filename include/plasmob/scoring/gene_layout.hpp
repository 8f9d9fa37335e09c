#pragma once
#include <array>
#include <cstdint>

#include "plasmob/evidence/translation.hpp"

namespace plasmob {
/// How the genes of a sequence lie, and what they are spelt with. Viruses pack short genes on one strand,
/// chromosomes long ones in operons, plasmids leave gaps, and eukaryotes have few.
struct GeneLayout {
    /// The bases of genes, by the gene's length.
    std::array<float, 7> bases_by_length{};
    /// Neighbours by the gap between them: on one strand, and then on both.
    std::array<float, 7> gaps_in_line{};
    std::array<float, 4> gaps_at_turns{};
    /// Genes by their first codon (ATG, GTG, TTG), and by their ribosome binding site (none, weak, strong).
    std::array<float, 6> starts{};
    /// The bases of genes on each strand.
    std::array<float, 2> bases_by_strand{};
    std::array<std::uint32_t, codon_count + 1> codons{};

    GeneLayout() = default;
    explicit GeneLayout(const Translation& translation);
    void merge(const GeneLayout& other);
};
}  // namespace plasmob
