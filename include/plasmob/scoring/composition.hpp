#pragma once
#include "plasmob/scoring/observations.hpp"

namespace plasmob {
/// What a sequence's 4-mers say of whether it is ordinary DNA at all.
struct Composition {
    float gc = 0;
    std::size_t distinct_tetramers = 0;
    /// Pearson's chi-square for each 4-mer against random bases of the same GC content: about 1 for those.
    float structure = 0;

    explicit Composition(const TetramerCounts& tetramers);
};

/// Whether nothing is known of a sequence and it is a short tandem repeat, or cannot be told from random
/// bases.
[[nodiscard]] bool lacks_signal(const Observations& seen);
}  // namespace plasmob
