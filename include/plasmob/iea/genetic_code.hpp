#pragma once
#include <array>
#include <string_view>

#include "plasmob/seq/codons.hpp"

namespace plasmob {
/// One of NCBI's translation tables. Those of prokaryotes differ from the standard one only in reading a stop
/// codon as an amino acid.
struct GeneticCode {
    int number = 11;
    Codon reassigned = unknown_codon;
    char reassigned_to = '*';

    /// One letter, or `*` for stop; `codon` is not unknown_codon.
    [[nodiscard]] constexpr char amino_acid(Codon codon) const {
        return codon == reassigned ? reassigned_to : bacterial_code[codon];
    }
    friend constexpr bool operator==(const GeneticCode&, const GeneticCode&) = default;
};

/// From three letters, such as "ATG".
constexpr Codon codon_of(std::string_view letters) {
    return make_codon(encode_base(letters[0]), encode_base(letters[1]), encode_base(letters[2]));
}

inline constexpr GeneticCode code_11{};
inline constexpr std::array<GeneticCode, 4> genetic_codes = {
    {{4, codon_of("TGA"), 'W'}, code_11, {15, codon_of("TAG"), 'Q'}, {25, codon_of("TGA"), 'G'}}};
}  // namespace plasmob
