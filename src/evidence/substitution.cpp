#include "plasmob/evidence/substitution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

namespace plasmob {
namespace {
constexpr std::string_view residues = "ARNDCQEGHILKMFPSTWYVX";

/// The lower triangle of BLOSUM62 (Henikoff and Henikoff 1992), in that order.
// clang-format off
constexpr std::array<std::int8_t, residues.size() * (residues.size() + 1) / 2> triangle = {
     4,
    -1,  5,
    -2,  0,  6,
    -2, -2,  1,  6,
     0, -3, -3, -3,  9,
    -1,  1,  0,  0, -3,  5,
    -1,  0,  0,  2, -4,  2,  5,
     0, -2,  0, -1, -3, -2, -2,  6,
    -2,  0,  1, -1, -3,  0,  0, -2,  8,
    -1, -3, -3, -3, -1, -3, -3, -4, -3,  4,
    -1, -2, -3, -4, -1, -2, -3, -4, -3,  2,  4,
    -1,  2,  0, -1, -3,  1,  1, -2, -1, -3, -2,  5,
    -1, -1, -2, -3, -1,  0, -2, -3, -2,  1,  2, -1,  5,
    -2, -3, -3, -3, -2, -3, -3, -3, -1,  0,  0, -3,  0,  6,
    -1, -2, -2, -1, -3, -1, -1, -2, -2, -3, -3, -1, -2, -4,  7,
     1, -1,  1,  0, -1,  0,  0,  0, -1, -2, -2,  0, -1, -2, -1,  4,
     0, -1,  0, -1, -1, -1, -1, -2, -2, -1, -1, -1, -1, -2, -1,  1,  5,
    -3, -3, -4, -4, -2, -2, -3, -2, -2, -3, -2, -3, -1,  1, -4, -3, -2, 11,
    -2, -2, -2, -3, -2, -1, -2, -3,  2, -1, -1, -2, -1,  3, -3, -2, -2,  2,  7,
     0, -3, -3, -3, -1, -2, -2, -3, -3,  3,  1, -2,  1, -1, -2, -2,  0, -3, -1,  4,
     0, -1, -1, -1, -2, -1, -1, -1, -1, -1, -1, -1, -1, -1, -2,  0,  0, -2, -1, -1, -1,
};
// clang-format on
}  // namespace

const SubstitutionScores& blosum62() {
    static constexpr SubstitutionScores scores = [] {
        const auto place_of = [](std::size_t letter) {
            return std::min(residues.find(static_cast<char>('A' - 1 + letter)), residues.find('X'));
        };
        SubstitutionScores table{};
        for (std::size_t a = 0; a < table.size(); ++a) {
            for (std::size_t b = 0; b < table.size(); ++b) {
                const std::size_t row = std::max(place_of(a), place_of(b));
                table[a][b] = triangle[row * (row + 1) / 2 + std::min(place_of(a), place_of(b))];
            }
        }
        return table;
    }();
    return scores;
}

double bit_score(int score) {
    constexpr double lambda = 0.267;
    constexpr double k = 0.041;
    return (lambda * score - std::log(k)) / std::numbers::ln2;
}

double e_value(int score, std::size_t query_length, std::size_t database_length) {
    return static_cast<double>(query_length) * static_cast<double>(database_length) *
           std::exp2(-bit_score(score));
}
}  // namespace plasmob
