#pragma once
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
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
    [[nodiscard]] constexpr bool is_stop(Codon codon) const {
        return codon != unknown_codon && amino_acid(codon) == '*';
    }
    friend constexpr bool operator==(const GeneticCode&, const GeneticCode&) = default;
};

/// From three letters, such as "ATG".
constexpr Codon codon_of(std::string_view letters) {
    return make_codon(encode_base(letters[0]), encode_base(letters[1]), encode_base(letters[2]));
}

/// Of code 11.
inline constexpr std::array<Codon, 3> stop_codons = {codon_of("TAA"), codon_of("TAG"), codon_of("TGA")};

inline constexpr GeneticCode code_11{};
inline constexpr std::array<GeneticCode, 4> genetic_codes = {
    {{4, codon_of("TGA"), 'W'}, code_11, {15, codon_of("TAG"), 'Q'}, {25, codon_of("TGA"), 'G'}}};
/// For messages.
inline constexpr std::string_view known_genetic_codes = "1, 4, 11, 15 and 25";

/// Code 1 gives code 11, from which it differs only in its start codons.
constexpr std::optional<GeneticCode> genetic_code(int number) {
    for (const GeneticCode& code : genetic_codes) {
        if (code.number == (number == 1 ? 11 : number)) return code;
    }
    return std::nullopt;
}

/// The place of `code` in genetic_codes.
constexpr std::size_t index_of(const GeneticCode& code) {
    return std::ranges::find(genetic_codes, code) - genetic_codes.begin();
}
}  // namespace plasmob
