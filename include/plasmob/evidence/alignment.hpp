#pragma once
#include <array>
#include <cstdint>
#include <string_view>

#include "plasmob/seq/windows.hpp"

/// Local protein alignment with BLOSUM62 and gaps of 11 + length, as BLASTP's. Proteins are in upper case,
/// not empty, and at most longest_protein long.
namespace plasmob {
/// Keeps every score within 16 bits.
inline constexpr std::size_t longest_protein = 2900;
inline constexpr int gap_open = 11;
inline constexpr int gap_extension = 1;

/// Indexed by the low five bits of each letter.
using SubstitutionScores = std::array<std::array<std::int8_t, 32>, 32>;
[[nodiscard]] const SubstitutionScores& blosum62();

struct Alignment {
    int score = 0;
    Interval query;
    Interval reference;
};

/// The best score within the intervals of `reach`, and those intervals cut off where its alignment ends.
[[nodiscard]] Alignment find_end(std::string_view query, std::string_view reference, const Alignment& reach);
/// Completes what find_end gave, if its score is positive, by aligning backwards from there.
[[nodiscard]] Alignment find_start(std::string_view query, std::string_view reference, Alignment alignment);

/// The identical residues over the columns of the best alignment. Several times slower than the two above.
[[nodiscard]] float identity_of(std::string_view query, std::string_view reference);

/// By the Karlin-Altschul constants for this matrix and these gap costs.
[[nodiscard]] double bit_score(int score);
[[nodiscard]] double e_value(int score, std::size_t query_length, std::size_t database_length);
}  // namespace plasmob
