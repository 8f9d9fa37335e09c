#pragma once
#include <string_view>

#include "plasmob/evidence/substitution.hpp"
#include "plasmob/seq/windows.hpp"

/// Local protein alignment. Proteins are in upper case and not empty, and a reference is at most
/// longest_protein long.
namespace plasmob {
/// Keeps every score within 16 bits.
inline constexpr std::size_t longest_protein = 2900;

struct Alignment {
    int score = 0;
    Interval query;
    Interval reference;
};

/// The best score within the intervals of `reach`, and those intervals cut off where its alignment ends.
[[nodiscard]] Alignment find_end(std::string_view query, std::string_view reference, const Alignment& reach);
/// Completes what find_end gave, if its score is positive, by aligning backwards from there.
[[nodiscard]] Alignment find_start(std::string_view query, std::string_view reference, Alignment alignment);

/// For the two sides of an alignment: its identical residues over its columns. Far slower than the two above.
[[nodiscard]] float identity_of(std::string_view query, std::string_view reference);
}  // namespace plasmob
