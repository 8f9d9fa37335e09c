#pragma once
#include <array>
#include <span>

#include "plasmob/evidence/word_table.hpp"

namespace plasmob {
/// What the genes of a sequence say of its origin. A gene speaks once, and for the kind of genome that has
/// its closest relative: plasmids, chromosomes and viruses share many families.
struct OriginTally {
    /// A gene's likeness to a kind of genome, by the share of its words found there: none, distant, related
    /// or close.
    static constexpr std::size_t likenesses = 4;
    static constexpr std::size_t leanings = 9;

    /// The words of genes, by their likeness to [plasmids][chromosomes][viruses].
    std::array<float, likenesses * likenesses * likenesses> words_by_likeness{};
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
