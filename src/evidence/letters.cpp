#include "plasmob/evidence/letters.hpp"

#include <algorithm>

#include "plasmob/base/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/letters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

alignas(16) constexpr auto letter_of_codon = [] {
    std::array<std::uint8_t, codon_count> letters{};
    for (std::size_t codon = 0; codon < letters.size(); ++codon)
        letters[codon] = reduced_letter(amino_acid_of(codon));
    return letters;
}();

/// Fills `blocks` of both. `stop_bits` needs eight spare bytes, which Highway may write to.
void reduce(std::span<const Codon> codons, std::size_t blocks, std::uint8_t* letters,
            std::uint8_t* stop_bits) {
    static_assert(FrameLetters::block <= SixFrames::spare);
    const hn::CappedTag<std::uint8_t, FrameLetters::block> tag;
    for (std::size_t i = 0; i < blocks * FrameLetters::block; i += hn::Lanes(tag)) {
        const std::size_t first = std::min(i, codons.size());
        const auto found = hn::IfThenElse(
            hn::FirstN(tag, std::min(codons.size() - first, hn::Lanes(tag))),
            look_up_in_64(tag, letter_of_codon.data(), hn::LoadU(tag, codons.data() + first), unknown_letter),
            hn::Set(tag, unknown_letter));
        hn::StoreU(found, tag, letters + i);
        hn::StoreMaskBits(tag, hn::Eq(found, hn::Set(tag, stop_letter)), stop_bits + i / 8);
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(reduce);

std::string translate(std::span<const Codon> codons) {
    std::string protein(codons.size(), 'X');
    std::ranges::transform(codons, protein.begin(), amino_acid_of);
    return protein;
}

void FrameLetters::assign(std::span<const Codon> codons) {
    const std::size_t blocks = (codons.size() + block - 1) / block + 1;
    letters = {room_in(letter_room_, blocks * block), blocks * block};
    stops = {room_in(stop_room_, blocks + 1), blocks};
    HWY_DYNAMIC_DISPATCH(reduce)(codons, blocks, letter_room_.data(),
                                 reinterpret_cast<std::uint8_t*>(stop_room_.data()));
}
}  // namespace plasmob
#endif
