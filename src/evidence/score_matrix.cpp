#include "plasmob/evidence/score_matrix.hpp"

#include <algorithm>

#include "plasmob/evidence/band_row.hpp"
#include "plasmob/evidence/letters.hpp"
#include "plasmob/evidence/substitution.hpp"

namespace plasmob {
namespace {
constexpr int stop_cost = 12;
constexpr int tga_cost = 3;
}  // namespace

std::uint8_t symbol_of(Codon codon) {
    if (codon == tga_codon) return ScoreMatrix::tga;
    return amino_acid_of(codon) == '*' ? std::uint8_t{ScoreMatrix::stop} : amino_acid_of(codon) & 31;
}

OwnedMatrix::OwnedMatrix(std::string_view protein)
    : length_(protein.size()), cells_(ScoreMatrix::rows * length_ + BandRow::spare) {
    for (std::size_t place = 0; place < length_; ++place) {
        const auto& scores = blosum62()[protein[place] & 31];
        for (char letter = 'A'; letter <= 'Z'; ++letter) set(letter & 31, place, scores[letter & 31]);
        set(ScoreMatrix::stop, place, -stop_cost);
        for (const auto row : {ScoreMatrix::insert_open, ScoreMatrix::delete_open})
            set(row, place, gap_open + gap_extension);
        for (const auto row : {ScoreMatrix::insert_extend, ScoreMatrix::delete_extend})
            set(row, place, gap_extension);
    }
}

void OwnedMatrix::set(std::size_t row, std::size_t place, int score) {
    cells_[row * length_ + place] = static_cast<std::int8_t>(std::clamp(score, -100, 100));
    if (row == ('W' & 31)) set(ScoreMatrix::tga, place, score - tga_cost);
}
}  // namespace plasmob
