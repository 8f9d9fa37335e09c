#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plasmob/seq/codons.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// Amino acids that stand in for each other share one of twelve letters, numbered from 0.
inline constexpr std::uint8_t unknown_letter = 14;
inline constexpr std::uint8_t stop_letter = 15;
inline constexpr unsigned letter_bits = 4;

constexpr char amino_acid_of(Codon codon) {
    return codon == unknown_codon ? 'X' : bacterial_code[codon];
}

constexpr std::uint8_t reduced_letter(char amino_acid) {
    constexpr std::array<std::string_view, 12> letters = {"AST", "C",  "DN", "EQ", "FY", "G",
                                                          "H",   "IV", "KR", "LM", "P",  "W"};
    for (std::size_t letter = 0; letter < letters.size(); ++letter) {
        if (letters[letter].find(amino_acid) != std::string_view::npos) return letter;
    }
    return amino_acid == '*' ? stop_letter : unknown_letter;
}

inline constexpr auto letter_of_codon = [] {
    std::array<std::uint8_t, codon_count + 1> letters{};
    for (std::size_t codon = 0; codon < letters.size(); ++codon)
        letters[codon] = reduced_letter(amino_acid_of(codon));
    return letters;
}();

[[nodiscard]] std::string translate(std::span<const Codon> codons);

/// Codons without a stop among them.
struct OpenFrame {
    std::size_t frame = 0;
    Interval codons;
};

/// One part of a sequence in six frames, shared by the protein words and the marker search. It reaches into
/// the parts on either side, and round the origin of a circle, so that a gene at its edge is seen whole.
class Translation {
public:
    /// Longer than any marker's domain.
    static constexpr std::size_t margin = 3000;
    /// Shorter open frames are listed only where the sequence's end may have cut them.
    static constexpr std::size_t shortest_open_frame = 60;

    /// Reuses memory.
    void assign(SequenceView bases, bool circular, Part part = {});

    [[nodiscard]] std::span<const Codon> operator[](std::size_t frame) const { return frames_[frame]; }
    /// The codons of a frame that start in the part itself: each codon of a sequence is owned by one part.
    [[nodiscard]] Interval owned(std::size_t frame) const;
    [[nodiscard]] std::span<const OpenFrame> open_frames() const { return open_frames_; }

    /// Where codons lie on the forward strand of the whole sequence. Across the origin, `end` is past its
    /// length.
    [[nodiscard]] Interval place_of(std::size_t frame, Interval codons) const;

private:
    void find_open_frames(std::size_t frame);

    SixFrames frames_;
    std::vector<OpenFrame> open_frames_;
    std::vector<std::uint32_t> stops_;
    Sequence unrolled_;
    std::size_t sequence_length_ = 0;
    Interval part_;
    std::size_t before_ = 0;
    std::size_t after_ = 0;
};
}  // namespace plasmob
