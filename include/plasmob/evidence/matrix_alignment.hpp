#pragma once
#include <optional>
#include <span>
#include <vector>

#include "plasmob/evidence/alignment.hpp"
#include "plasmob/evidence/score_matrix.hpp"

namespace plasmob {
inline constexpr int frameshift_cost = 20;

/// Symbols to align, each a row of a ScoreMatrix.
struct SymbolText {
    std::span<const std::uint8_t> symbols;
    /// 1 for a protein. 3 for the codon at every base of some DNA, in which the frame may shift.
    std::size_t step = 1;
};

/// Only pairs near one diagonal are tried.
struct Band {
    /// The residue of the text that faces the matrix's first place.
    std::ptrdiff_t diagonal = 0;
    std::ptrdiff_t reach = 0;
};

struct MatrixAlignment : Alignment {
    /// For each place of `reference`, the symbol that it is paired with. `query` ends a step after the last.
    std::vector<std::optional<std::size_t>> pairs;
};

/// The best local alignment within the band. Far slower than find_end(), and for few candidates.
[[nodiscard]] MatrixAlignment align_to_matrix(SymbolText text, const ScoreMatrix& matrix, Band band);
}  // namespace plasmob
