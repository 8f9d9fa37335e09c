#pragma once
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "plasmob/seq/codons.hpp"

namespace plasmob {
/// Amino acids that stand in for each other share one of twelve letters, numbered from 0.
inline constexpr std::uint8_t unknown_letter = 14;
inline constexpr std::uint8_t stop_letter = 15;

constexpr char amino_acid_of(Codon codon) {
    return codon == unknown_codon ? 'X' : bacterial_code[codon];
}

constexpr std::uint8_t reduced_letter(char amino_acid) {
    constexpr std::array<std::string_view, 12> letters = {"AST", "C",  "DN", "EQ", "FY", "G",
                                                          "H",   "IV", "KR", "LM", "P",  "W"};
    for (std::size_t letter = 0; letter < letters.size(); ++letter) {
        if (letters[letter].contains(amino_acid)) return letter;
    }
    return amino_acid == '*' ? stop_letter : unknown_letter;
}

[[nodiscard]] std::string translate(std::span<const Codon> codons);

/// Eight letters as one number, the first in its lowest byte.
inline std::uint64_t eight_letters(const std::uint8_t* first) {
    std::uint64_t letters = 0;
    std::memcpy(&letters, first, sizeof letters);
    return letters;
}

/// A reading frame in reduced letters, in blocks that vector code takes whole.
class FrameLetters {
public:
    static constexpr std::size_t block = 64;

    /// Unknown letters follow the frame's own, to the end of their block and for one more.
    std::span<const std::uint8_t> letters;
    /// For each block, a bit for each stop.
    std::span<const std::uint64_t> stops;

    FrameLetters() = default;
    FrameLetters(const FrameLetters&) = delete;
    FrameLetters& operator=(const FrameLetters&) = delete;

    /// Takes a frame of a SixFrames. Reuses memory.
    void assign(std::span<const Codon> codons);

private:
    std::vector<std::uint8_t> letter_room_;
    std::vector<std::uint64_t> stop_room_;
};
}  // namespace plasmob
