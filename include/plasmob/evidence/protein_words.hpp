#pragma once
#include <cstdint>
#include <vector>

#include "plasmob/evidence/translation.hpp"

namespace plasmob {
/// A word is this many letters of the reduced alphabet, without a stop or an unknown codon.
inline constexpr unsigned word_length = 10;

/// Words are sampled by their hash, so that a query and the training set take the same ones.
/// The tables hold one word in this many of a gene's own frame...
inline constexpr unsigned gene_word_step = 4;
/// ...and of plasmids, also this many of all six frames: those on which `known` is measured.
inline constexpr unsigned any_frame_word_step = 32;

struct ProteinWord {
    std::uint64_t hash;
    /// Its last codon in the frame.
    std::uint32_t last;
    /// The first codon after the last stop or unknown codon: the same for all words of one open frame.
    std::uint32_t run;

    [[nodiscard]] constexpr bool one_in(unsigned step) const { return hash <= UINT64_MAX / step; }
};

/// The words that end among `taken` codons of a frame and are one_in(gene_word_step). The result is valid
/// until this thread's next call.
[[nodiscard]] std::span<ProteinWord> sample_words(std::span<const Codon> frame, Interval taken);
}  // namespace plasmob
