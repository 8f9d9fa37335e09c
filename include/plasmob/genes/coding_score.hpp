#pragma once
#include <span>

#include "plasmob/seq/codons.hpp"

namespace plasmob {
struct CodingScore {
    /// The sum of the GeneModel's scores of the known codons, to within its rough_unit for each.
    float score;
    /// The share of G and C that they were scored at.
    float gc;
};

/// How much some codons of code 11 look like a gene's. They are part of a frame of a SixFrames, since a
/// vector may reach past their end.
[[nodiscard]] CodingScore coding_of(std::span<const Codon> codons, double sequence_gc);
}  // namespace plasmob
