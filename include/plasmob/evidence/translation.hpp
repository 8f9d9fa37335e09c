#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plasmob/evidence/letters.hpp"
#include "plasmob/genes/gene_finder.hpp"
#include "plasmob/seq/covered_bases.hpp"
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

    /// Reuses memory. `bases` must outlive the use of genes() and bases().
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

    /// The listed open frame that holds a codon, if any.
    [[nodiscard]] std::optional<Interval> open_frame_at(std::size_t frame, std::size_t codon) const;
    /// Those of which the portion owns a part and which may be genes: their codons read like a gene's, or
    /// they are long where no other frame's do. About half are left out, mostly the shadows that genes cast
    /// in their other frames.
    [[nodiscard]] std::span<const Interval> coding_frames(std::size_t frame) const {
        return coding_frames_[frame];
    }
    /// Whether 30 of some codons lie where no frame's codons read like a gene's.
    [[nodiscard]] bool is_in_the_clear(std::size_t frame, Interval codons) const {
        return shadowed_.uncovered_in(bases_of(frame, codons)) >= 3 * 30;
    }
    /// The genes of the coding frames, placed in bases().
    [[nodiscard]] std::vector<FoundGene> genes() const;
    [[nodiscard]] std::size_t sequence_length() const { return sequence_length_; }
    /// All that is translated, and the portion's own part of that.
    [[nodiscard]] SequenceView bases() const { return bases_; }
    [[nodiscard]] Interval own_bases() const { return {before_, before_ + portion_.length()}; }

    /// Where codons lie on the forward strand of the whole sequence. Across the origin, `end` is past its
    /// length.
    [[nodiscard]] Interval place_of(std::size_t frame, Interval codons) const;

private:
    void read_frames();
    void find_open_frames(std::size_t frame);
    void find_coding_frames(std::size_t frame);
    void add_unshadowed_frames();
    /// Where codons lie in bases().
    [[nodiscard]] Interval bases_of(std::size_t frame, Interval codons) const;

    SixFrames frames_;
    std::array<FrameLetters, SixFrames::count> letters_;
    FrameParts open_frames_;
    FrameParts coding_frames_;
    CoveredBases shadowed_;
    Sequence unrolled_;
    SequenceView bases_;
    double gc_ = 0;
    std::size_t sequence_length_ = 0;
    Interval portion_;
    std::size_t before_ = 0;
    std::size_t after_ = 0;
    bool reads_through_tga_ = false;
};
}  // namespace plasmob
