#pragma once
#include <array>
#include <cstddef>
#include <cstdint>

/// BLASTP's scoring of proteins: BLOSUM62, and gaps of 11 + length.
namespace plasmob {
inline constexpr int gap_open = 11;
inline constexpr int gap_extension = 1;

/// Indexed by the low five bits of each letter. All but the twenty amino acids score as X.
using SubstitutionScores = std::array<std::array<std::int8_t, 32>, 32>;
[[nodiscard]] const SubstitutionScores& blosum62();

/// By the Karlin-Altschul constants for this matrix and these gap costs.
[[nodiscard]] double bit_score(int score);
[[nodiscard]] double e_value(int score, std::size_t query_length, std::size_t database_length);
}  // namespace plasmob
