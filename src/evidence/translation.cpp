#include "plasmob/evidence/translation.hpp"

#include <algorithm>

namespace plasmob {
std::string translate(std::span<const Codon> codons) {
    std::string protein(codons.size(), 'X');
    std::ranges::transform(codons, protein.begin(), amino_acid_of);
    return protein;
}

void Translation::assign(SequenceView bases, bool circular, Part part) {
    const std::size_t length = bases.size();
    sequence_length_ = length;
    part_ = part.of(length);
    before_ = std::min(margin, circular ? length : part_.begin);
    after_ = std::min(margin, circular ? length : length - part_.end);
    const std::size_t wrapped_before = before_ - std::min(before_, part_.begin);
    const std::size_t wrapped_after = after_ - std::min(after_, length - part_.end);
    const auto inside =
        slice(bases, {part_.begin + wrapped_before - before_, part_.end + after_ - wrapped_after});
    if (wrapped_before + wrapped_after == 0) {
        frames_.assign(inside);
    } else {
        unrolled_.clear();
        for (const auto piece : {bases.last(wrapped_before), inside, bases.first(wrapped_after)}) {
            unrolled_.insert(unrolled_.end(), piece.begin(), piece.end());
        }
        frames_.assign(unrolled_);
    }
    open_frames_.clear();
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) find_open_frames(frame);
}

void Translation::find_open_frames(std::size_t frame) {
    constexpr std::size_t shortest_cut_frame = 15;
    const auto codons = frames_[frame];
    if (stops_.size() <= codons.size()) stops_.resize(codons.size() + 1);
    std::uint32_t* stops = stops_.data();
    std::size_t count = 0;
    // Without a branch, which stops would make unpredictable.
#pragma GCC unroll 4
    for (std::size_t i = 0; i < codons.size(); ++i) {
        stops[count] = i;
        count += letter_of_codon[codons[i]] == stop_letter ? 1 : 0;
    }
    stops[count] = codons.size();
    for (std::size_t i = 0, begin = 0; i <= count; begin = stops[i++] + 1) {
        const bool cut = i == 0 || i == count;
        if (stops[i] - begin >= (cut ? shortest_cut_frame : shortest_open_frame)) {
            open_frames_.push_back({frame, {begin, stops[i]}});
        }
    }
}

Interval Translation::owned(std::size_t frame) const {
    const std::size_t first_base = frame < 3 ? before_ : after_;
    const auto first_codon_from = [&](std::size_t base) {
        return std::min((base + 2 - frame % 3) / 3, frames_[frame].size());
    };
    return {first_codon_from(first_base), first_codon_from(first_base + part_.length())};
}

Interval Translation::place_of(std::size_t frame, Interval codons) const {
    const std::size_t translated = before_ + part_.length() + after_;
    const std::size_t first =
        frame < 3 ? frame + 3 * codons.begin : translated - (frame - 3 + 3 * codons.end);
    const std::size_t begin = (sequence_length_ + part_.begin - before_ + first) % sequence_length_;
    return {begin, begin + 3 * codons.length()};
}
}  // namespace plasmob
