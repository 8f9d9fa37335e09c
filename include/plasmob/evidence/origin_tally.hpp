#pragma once
#include <array>
#include <span>

#include "plasmob/evidence/word_table.hpp"

namespace plasmob {
/// What the genes of a sequence say of its origin. Plasmids, chromosomes and viruses share many families, so
/// each gene is weighed by where its words are commonest.
struct OriginTally {
    static constexpr std::size_t leanings = 9;

    /// Genes by how far they lean from chromosomes to plasmids, from chromosomes to viruses, and from
    /// plasmids to viruses.
    std::array<float, 3 * leanings> genes_by_leaning{};
    /// The words of genes that plasmids hold, by the mass of those and whether chromosomes hold them too.
    std::array<float, 2 * 4> words_by_mass{};
    /// The words of genes that one virus holds, or more, or viruses and chromosomes.
    std::array<float, 3> viral_words{};

    /// Takes all the words of an open frame.
    void add_gene(std::span<const WordFacts> words);
    void merge(const OriginTally& other);
};
}  // namespace plasmob
