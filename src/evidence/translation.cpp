#include "plasmob/evidence/translation.hpp"

#include <algorithm>

namespace plasmob {
void Translation::assign(SequenceView bases, bool circular, Portion portion) {
    const std::size_t length = bases.size();
    sequence_length_ = length;
    portion_ = portion.of(length);
    before_ = std::min(margin, circular ? length : portion_.begin);
    after_ = std::min(margin, circular ? length : length - portion_.end);
    const std::size_t wrapped_before = before_ - std::min(before_, portion_.begin);
    const std::size_t wrapped_after = after_ - std::min(after_, length - portion_.end);
    const auto inside =
        slice(bases, {portion_.begin + wrapped_before - before_, portion_.end + after_ - wrapped_after});
    if (wrapped_before + wrapped_after == 0) {
        frames_.assign(inside);
    } else {
        unrolled_.clear();
        for (const auto piece : {bases.last(wrapped_before), inside, bases.first(wrapped_after)}) {
            unrolled_.insert(unrolled_.end(), piece.begin(), piece.end());
        }
        frames_.assign(unrolled_);
    }
    reads_through_tga_ = false;
    read_frames();
}

void Translation::read_through_tga() {
    frames_.read_through_tga();
    reads_through_tga_ = true;
    read_frames();
}

void Translation::read_frames() {
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        letters_[frame].assign(frames_[frame]);
        find_open_frames(frame);
    }
}

void Translation::find_open_frames(std::size_t frame) {
    constexpr std::size_t block = FrameLetters::block;
    auto& found = open_frames_[frame];
    found.clear();
    std::size_t begin = 0;
    const auto close = [&](std::size_t end, bool cut) {
        if (end - begin >= (cut ? shortest_cut_frame : shortest_open_frame)) found.push_back({begin, end});
    };
    // An open frame of the length that is listed does not fit between two stops of one block.
    static_assert(shortest_open_frame >= block - 1);
    const auto& stops = letters_[frame].stops;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (stops[i] == 0) continue;
        close(i * block + std::countr_zero(stops[i]), begin == 0);
        begin = i * block + std::bit_width(stops[i]);
    }
    close(frames_[frame].size(), true);
}

Interval Translation::owned(std::size_t frame) const {
    const std::size_t first_base = frame < 3 ? before_ : after_;
    const auto first_codon_from = [&](std::size_t base) {
        return std::min((base + 2 - frame % 3) / 3, frames_[frame].size());
    };
    return {first_codon_from(first_base), first_codon_from(first_base + portion_.length())};
}

Interval Translation::place_of(std::size_t frame, Interval codons) const {
    const std::size_t translated = before_ + portion_.length() + after_;
    const std::size_t first =
        frame < 3 ? frame + 3 * codons.begin : translated - (frame - 3 + 3 * codons.end);
    const std::size_t begin = (sequence_length_ + portion_.begin - before_ + first) % sequence_length_;
    return {begin, begin + 3 * codons.length()};
}
}  // namespace plasmob
