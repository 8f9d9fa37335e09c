#pragma once
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/seq/bases.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// 16 x first base + 4 x second + third: AAA is 0 and TTT is 63.
using Codon = std::uint8_t;
inline constexpr std::size_t codon_count = 64;
/// A codon with an unknown base.
inline constexpr Codon unknown_codon = 64;

constexpr Codon make_codon(Base first, Base second, Base third) {
    return ((first | second | third) & unknown_base) != 0
               ? unknown_codon
               : static_cast<Codon>(first * 16 + second * 4 + third);
}

/// A stop in most genetic codes, and tryptophan in code 4.
inline constexpr Codon tga_codon = make_codon(3, 2, 0);

/// The amino acid of each codon under NCBI's genetic code 11; `*` is stop.
inline constexpr std::string_view bacterial_code =
    "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";

/// Calls visit(run) for each Interval of `part` between unknown codons, none empty.
template <class Visit>
void for_each_known_run(std::span<const Codon> codons, Interval part, Visit&& visit) {
    for (std::size_t begin = part.begin; begin < part.end; ++begin) {
        if (codons[begin] == unknown_codon) continue;
        const void* unknown = std::memchr(&codons[begin], unknown_codon, part.end - begin);
        const std::size_t end =
            unknown != nullptr ? static_cast<const Codon*>(unknown) - codons.data() : part.end;
        visit(Interval{begin, end});
        begin = end;
    }
}

/// The whole codons of a sequence in its six reading frames. Frames 0 to 2 start at that offset of the
/// sequence, and frames 3 to 5 at offsets 0 to 2 of its reverse complement.
class SixFrames {
public:
    static constexpr std::size_t count = 6;
    /// Vector code may read so many bytes past the end of a frame.
    static constexpr std::size_t spare = 64;

    SixFrames() = default;
    explicit SixFrames(SequenceView bases) { assign(bases); }
    /// Reuses memory.
    void assign(SequenceView bases);
    /// Makes every TGA a TGG, so that code 11 reads it as code 4 does.
    void read_through_tga();

    [[nodiscard]] std::span<const Codon> operator[](std::size_t frame) const {
        return slice(std::span(codons_), frames_[frame]);
    }

private:
    std::vector<Codon> codons_;
    std::array<Interval, count> frames_;
};

/// Runs of codons in each of the six frames, in order.
using FrameParts = std::array<std::vector<Interval>, SixFrames::count>;
}  // namespace plasmob
