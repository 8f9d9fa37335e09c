#pragma once
#include <cstdint>
#include <vector>

#include "plasmob/evidence/translation.hpp"

namespace plasmob {
/// A word is this many letters of the reduced alphabet, without a stop or an unknown codon.
inline constexpr unsigned word_length = 11;

/// Words are sampled by a hash, so that a query and the training set take the same ones. One in this many is
/// taken from an open frame that may be a gene, and the tables hold those that lie in a gene's own frame.
inline constexpr unsigned gene_word_step = 4;
/// One in this many is taken elsewhere. Of plasmids, the tables hold those that lie between genes, where
/// origins of transfer and replication are...
inline constexpr unsigned other_word_step = 16;
/// ...and one in this many wherever it lies.
inline constexpr unsigned any_frame_word_step = 32;
/// A table that is short of room drops words of every kind, but for one in this many.
inline constexpr unsigned known_word_step = 64;

struct ProteinWord {
    /// A hash of its letters.
    std::uint64_t key;
    /// The same for all words between two stops of one frame.
    std::uint32_t run;
    /// Its first codon in the frame.
    std::uint32_t first : 23;
    /// Its open frame may be a gene.
    std::uint32_t in_gene : 1;
    /// Another hash, by which it is sampled.
    std::uint32_t rank : 8;

    [[nodiscard]] constexpr bool one_in(unsigned step) const { return rank < 256 / step; }
};

/// Of the words that those steps give, how many are taken in sixteen. A long sequence has evidence to spare,
/// and takes down to half, which still has all of any_frame_word_step.
inline constexpr unsigned all_sixteenths = 16;
[[nodiscard]] unsigned sixteenths_for(std::size_t sequence_length);

/// Appends the sampled words whose first codon the translation owns in a frame, in order. `dense` are the
/// open frames that may be genes.
void sample_words(const Translation& translation, std::size_t frame, std::span<const Interval> dense,
                  std::vector<ProteinWord>& words, unsigned sixteenths = all_sixteenths);
}  // namespace plasmob
