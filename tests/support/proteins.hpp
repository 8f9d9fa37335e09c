#pragma once
#include <string>
#include <string_view>

#include "plasmob/base/random.hpp"
#include "plasmob/seq/codons.hpp"

namespace plasmob::testing {
inline constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";

inline std::string random_protein(Random& random, std::size_t length) {
    std::string protein(length, 'A');
    for (char& residue : protein) residue = random.pick(amino_acids);
    return protein;
}

/// With each residue drawn afresh with the chance `rate`.
inline std::string diverged(Random& random, std::string protein, double rate) {
    for (char& residue : protein) residue = random.unit() < rate ? random.pick(amino_acids) : residue;
    return protein;
}

/// DNA that codes for `protein`, in which `*` is a stop.
inline std::string coding_dna(Random& random, std::string_view protein) {
    std::string letters;
    for (const char residue : protein) {
        std::size_t codon = random.below(codon_count);
        while (bacterial_code[codon] != residue) codon = random.below(codon_count);
        letters += {"ACGT"[codon / 16], "ACGT"[codon / 4 % 4], "ACGT"[codon % 4]};
    }
    return letters;
}
}  // namespace plasmob::testing
