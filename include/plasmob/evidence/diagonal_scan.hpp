#pragma once
#include <cstdint>
#include <span>

#include "plasmob/evidence/score_matrix.hpp"

namespace plasmob {
/// How many diagonals are scanned together at most.
inline constexpr std::size_t diagonals_at_once = 256;

/// For each place of a cyclic matrix, the best score without gaps, up to 255, along the diagonal on which the
/// first symbol faces that place. The matrix's length is a multiple of diagonals_at_once, and so many of its
/// places follow again after it. `best` has that length.
void scan_diagonals(std::span<const std::uint8_t> symbols, const ScoreMatrix& matrix, std::uint8_t* best);
}  // namespace plasmob
