#pragma once
#include "plasmob/mob/embedding.hpp"

namespace plasmob {
/// What a sequence's 4-mers say of whether it is ordinary DNA at all.
struct Composition {
    float gc = 0;
    std::size_t distinct_tetramers = 0;
    /// Pearson's chi-square for each 4-mer against random bases of the same GC content: about 1 for those.
    float structure = 0;

    Composition() = default;
    explicit Composition(const TetramerCounts& tetramers);
};
}  // namespace plasmob
