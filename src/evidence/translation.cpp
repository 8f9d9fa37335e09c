#include "plasmob/evidence/translation.hpp"

#include <algorithm>

#include "plasmob/genes/coding_score.hpp"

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
        bases_ = inside;
    } else {
        unrolled_.clear();
        for (const auto piece : {bases.last(wrapped_before), inside, bases.first(wrapped_after)}) {
            unrolled_.append_range(piece);
        }
        bases_ = unrolled_;
    }
    frames_.assign(bases_);
    gc_ = gc_content(slice(bases_, own_bases()));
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
        find_coding_frames(frame);
    }
    add_unshadowed_frames();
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

void Translation::find_coding_frames(std::size_t frame) {
    // For each codon. All but one in a thousand of the training set's marker genes reach it.
    constexpr float least_score = 0.03F;
    // A gene that an end of the sequence cuts may be too short to tell, and gets the benefit of the doubt.
    constexpr float allowance_if_cut = 3;
    const auto codons = frames_[frame];
    const Interval own = owned(frame);
    auto& found = coding_frames_[frame];
    found.resize(open_frames_[frame].size());
    std::size_t count = 0;
    for (const Interval open : open_frames_[frame]) {
        if (overlap(open, own) == 0) continue;
        found[count] = open;
        const float least = least_score * static_cast<float>(open.length()) -
                            (open.begin == 0 || open.end == codons.size() ? allowance_if_cut : 0);
        count += coding_of(slice(codons, open), gc_).score > least ? 1 : 0;
    }
    found.resize(count);
}

void Translation::add_unshadowed_frames() {
    constexpr std::size_t long_frame = 100;
    shadowed_.reset(bases_.size());
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        for (const Interval coding : coding_frames_[frame]) shadowed_.add(bases_of(frame, coding));
    }
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        auto& coding = coding_frames_[frame];
        const Interval own = owned(frame);
        for (const Interval open : open_frames_[frame]) {
            if (open.length() < long_frame || overlap(open, own) == 0 ||
                shadowed_.uncovered_in(bases_of(frame, open)) + CoveredBases::block <= 3 * long_frame)
                continue;
            const auto next = std::ranges::lower_bound(coding, open.begin, {}, &Interval::begin);
            if (next == coding.end() || *next != open) coding.insert(next, open);
        }
    }
}

std::optional<Interval> Translation::open_frame_at(std::size_t frame, std::size_t codon) const {
    const auto next = std::ranges::upper_bound(open_frames_[frame], codon, {}, &Interval::end);
    return next != open_frames_[frame].end() && next->contains(codon) ? std::optional(*next) : std::nullopt;
}

std::vector<FoundGene> Translation::genes() const {
    return find_genes_among(coding_frames_, frames_, bases_.size(), gc_);
}

Interval Translation::owned(std::size_t frame) const {
    const std::size_t first_base = frame < 3 ? before_ : after_;
    const auto first_codon_from = [&](std::size_t base) {
        return std::min((base + 2 - frame % 3) / 3, frames_[frame].size());
    };
    return {first_codon_from(first_base), first_codon_from(first_base + portion_.length())};
}

Interval Translation::bases_of(std::size_t frame, Interval codons) const {
    const std::size_t first =
        frame < 3 ? frame + 3 * codons.begin : bases_.size() - (frame - 3 + 3 * codons.end);
    return {first, first + 3 * codons.length()};
}

Interval Translation::place_of(std::size_t frame, Interval codons) const {
    const std::size_t begin =
        (sequence_length_ + portion_.begin - before_ + bases_of(frame, codons).begin) % sequence_length_;
    return {begin, begin + 3 * codons.length()};
}
}  // namespace plasmob
