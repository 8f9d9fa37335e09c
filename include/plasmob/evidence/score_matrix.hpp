#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "plasmob/seq/codons.hpp"

namespace plasmob {
/// What each place of a protein domain scores, in BLOSUM62's half bits: a row for each symbol, and then rows
/// for the costs of gaps there. A view, with BandRow::spare bytes that may be read after each row.
struct ScoreMatrix {
    /// An amino acid's row is the low five bits of its letter.
    enum Row : std::uint8_t {
        stop = 0,
        tga = 27,
        insert_open,
        insert_extend,
        delete_open,
        delete_extend,
        rows
    };

    const std::int8_t* first = nullptr;
    std::size_t stride = 0;
    std::size_t length = 0;

    [[nodiscard]] const std::int8_t* operator[](std::size_t row) const { return first + row * stride; }
};

/// The row of a ScoreMatrix for each codon.
[[nodiscard]] std::uint8_t symbol_of(Codon codon);

/// The cells of a ScoreMatrix.
class OwnedMatrix {
public:
    /// Scores a protein as pairwise alignment would.
    explicit OwnedMatrix(std::string_view protein);

    [[nodiscard]] ScoreMatrix view() const { return {cells_.data(), length_, length_}; }
    /// Setting tryptophan sets TGA too, which some genetic codes read so.
    void set(std::size_t row, std::size_t place, int score);

private:
    std::size_t length_;
    std::vector<std::int8_t> cells_;
};
}  // namespace plasmob
