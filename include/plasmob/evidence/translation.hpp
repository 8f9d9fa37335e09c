#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/evidence/letters.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// One portion of a sequence in six frames, shared by the protein words and the marker search. It reaches
/// into the portions on either side, and round the origin of a circle, so that a gene at its edge is seen
/// whole.
class Translation {
public:
    /// A sequence is translated in portions of at most this many bases, whatever the number of threads. A
    /// portion's working memory stays near the cache's size, and its margins cost little.
    static constexpr std::size_t longest_portion = 128'000;
    /// Longer than any marker's domain.
    static constexpr std::size_t margin = 3000;
    /// Shorter open frames are listed only where the sequence's end may have cut them.
    static constexpr std::size_t shortest_open_frame = 64;
    static constexpr std::size_t shortest_cut_frame = 15;

    /// Reuses memory.
    void assign(SequenceView bases, bool circular, Portion portion = {});
    /// From now on, TGA is tryptophan.
    void read_through_tga();
    [[nodiscard]] bool reads_through_tga() const { return reads_through_tga_; }

    [[nodiscard]] std::span<const Codon> operator[](std::size_t frame) const { return frames_[frame]; }
    /// The codons of a frame that start in the portion itself: each codon of a sequence is owned by one
    /// portion.
    [[nodiscard]] Interval owned(std::size_t frame) const;
    [[nodiscard]] const FrameLetters& letters(std::size_t frame) const { return letters_[frame]; }
    /// Runs of codons without a stop, in order.
    [[nodiscard]] std::span<const Interval> open_frames(std::size_t frame) const {
        return open_frames_[frame];
    }

    /// Where codons lie on the forward strand of the whole sequence. Across the origin, `end` is past its
    /// length.
    [[nodiscard]] Interval place_of(std::size_t frame, Interval codons) const;

private:
    void read_frames();
    void find_open_frames(std::size_t frame);

    SixFrames frames_;
    std::array<FrameLetters, SixFrames::count> letters_;
    std::array<std::vector<Interval>, SixFrames::count> open_frames_;
    Sequence unrolled_;
    std::size_t sequence_length_ = 0;
    Interval portion_;
    std::size_t before_ = 0;
    std::size_t after_ = 0;
    bool reads_through_tga_ = false;
};
}  // namespace plasmob
