#pragma once
#include <span>
#include <vector>

#include "plasmob/genes/genetic_code.hpp"

namespace plasmob {
/// In codons, with the stop.
inline constexpr std::size_t shortest_gene = 30;
/// The same for a gene that an end of the sequence cuts.
inline constexpr std::size_t shortest_cut_gene = 20;

/// The codons from after one stop to the next, which is among them, or from or to an end of the frame.
struct OpenFrame {
    Interval codons;
    /// How many G and C they hold. A codon with an unknown base counts as one.
    std::size_t gc = 0;
    /// The fewest codons that a gene in it may have.
    std::size_t shortest = shortest_gene;

    friend bool operator==(const OpenFrame&, const OpenFrame&) = default;
};

/// Replaces `found` with the open frames that are long enough for a gene, in order.
void list_open_frames(std::span<const Codon> codons, const GeneticCode& code, std::vector<OpenFrame>& found);
}  // namespace plasmob
