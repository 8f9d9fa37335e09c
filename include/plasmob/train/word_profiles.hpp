#pragma once
#include <bitset>

#include "plasmob/evidence/word_table.hpp"

namespace plasmob {
/// What a group of plasmids of this mean length adds to each class's mass, for each word that it holds.
[[nodiscard]] ClassScores word_masses(double length, std::bitset<family_count> families);

/// Of a word that so many groups hold, with the sum of their masses.
[[nodiscard]] WordProfile profile_of(const ClassScores& masses, std::size_t groups);

/// Rounds masses up to every second level, then every fourth, and so on.
[[nodiscard]] WordProfile coarsened(WordProfile profile, unsigned times);
}  // namespace plasmob
