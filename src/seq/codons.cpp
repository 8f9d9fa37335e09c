#include "plasmob/seq/codons.hpp"

#include <algorithm>

#include "plasmob/base/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "seq/codons.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void read_frame(const Base* HWY_RESTRICT bases, std::size_t count, Codon* HWY_RESTRICT forward,
                Codon* HWY_RESTRICT reverse) {
    // One block, within which bytes can be turned round.
    constexpr std::size_t lanes = 16;
    if (count < lanes) {
        for (std::size_t i = 0; i < count; ++i, bases += 3) {
            forward[i] = make_codon(bases[0], bases[1], bases[2]);
            reverse[count - 1 - i] = make_codon(bases[2] ^ 3, bases[1] ^ 3, bases[0] ^ 3);
        }
        return;
    }
    const hn::FixedTag<Codon, lanes> tag;
    const auto backwards = hn::Sub(hn::Set(tag, lanes - 1), hn::Iota(tag, 0));
    for (std::size_t next = 0; next < count; next += lanes) {
        const std::size_t i = std::min(next, count - lanes);
        hn::Vec<decltype(tag)> first;
        hn::Vec<decltype(tag)> second;
        hn::Vec<decltype(tag)> third;
        hn::LoadInterleaved3(tag, bases + 3 * i, first, second, third);
        const auto unknown = hn::TestBit(hn::Or(first, hn::Or(second, third)), hn::Set(tag, unknown_base));
        const auto middle = hn::ShiftLeft<2>(second);
        const auto codons = hn::Or(hn::ShiftLeft<4>(first), hn::Or(middle, third));
        const auto opposite =
            hn::Xor(hn::Or(hn::ShiftLeft<4>(third), hn::Or(middle, first)), hn::Set(tag, codon_count - 1));
        hn::StoreU(hn::IfThenElse(unknown, hn::Set(tag, unknown_codon), codons), tag, forward + i);
        hn::StoreU(
            hn::TableLookupBytes(hn::IfThenElse(unknown, hn::Set(tag, unknown_codon), opposite), backwards),
            tag, reverse + count - lanes - i);
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(read_frame);

void SixFrames::assign(SequenceView bases) {
    Codon* codons = room_in(codons_, 2 * bases.size() + spare);
    for (std::size_t offset = 0, used = 0; offset < 3; ++offset) {
        const std::size_t length = bases.size() > offset ? (bases.size() - offset) / 3 : 0;
        frames_[offset] = {used, used + length};
        // The reverse frame that reads the same triplets.
        frames_[3 + (bases.size() + 3 - offset) % 3] = {used + length, used + 2 * length};
        if (length > 0)
            HWY_DYNAMIC_DISPATCH(read_frame)(&bases[offset], length, codons + used, codons + used + length);
        used += 2 * length;
    }
}

void SixFrames::read_through_tga() {
    for (const Interval frame : frames_) {
        for (Codon& codon : slice(std::span(codons_), frame))
            codon = codon == tga_codon ? make_codon(3, 2, 2) : codon;
    }
}
}  // namespace plasmob
#endif
