#include "plasmob/evidence/letters.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/letters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

alignas(16) constexpr auto letter_of_codon = [] {
    std::array<std::uint8_t, codon_count> letters{};
    for (std::size_t codon = 0; codon < letters.size(); ++codon)
        letters[codon] = reduced_letter(amino_acid_of(codon));
    return letters;
}();

/// Turns codons into letters in place. `stop_bits` needs eight spare bytes, which Highway may write to.
void reduce(std::span<std::uint8_t> symbols, std::uint8_t* stop_bits) {
    const hn::CappedTag<std::uint8_t, FrameLetters::block> tag;
    for (std::size_t i = 0; i < symbols.size(); i += hn::Lanes(tag)) {
        const auto codons = hn::LoadU(tag, &symbols[i]);
        const auto last_bases = hn::And(codons, hn::Set(tag, 15));
        auto letters = hn::Set(tag, unknown_letter);
        for (std::uint8_t first = 0; first < codon_count; first += 16) {
            const auto found = hn::TableLookupBytes(hn::LoadDup128(tag, &letter_of_codon[first]), last_bases);
            letters =
                hn::IfThenElse(hn::Eq(hn::Xor(codons, last_bases), hn::Set(tag, first)), found, letters);
        }
        hn::StoreU(letters, tag, &symbols[i]);
        hn::StoreMaskBits(tag, hn::Eq(letters, hn::Set(tag, stop_letter)), stop_bits + i / 8);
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
    letters.assign(codons.begin(), codons.end());
    letters.resize(blocks * block, unknown_codon);
    stops.resize(blocks + 1);
    HWY_DYNAMIC_DISPATCH(reduce)(letters, reinterpret_cast<std::uint8_t*>(stops.data()));
    stops.pop_back();
}
}  // namespace plasmob
#endif
