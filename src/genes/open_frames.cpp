#include "plasmob/genes/open_frames.hpp"

#include <bit>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "genes/open_frames.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Some codons, as a bit for each.
struct CodonBits {
    static constexpr std::size_t size = 64;
    std::uint64_t stops = 0;
    /// For each place in a codon, whether it holds G or C.
    std::array<std::uint64_t, 3> strong{};

    HWY_INLINE CodonBits(const Codon* first, Codon reassigned) {
        const hn::CappedTag<Codon, size> tag;
        for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
            const auto keep = [&](hn::Mask<decltype(tag)> mask, std::uint64_t& bits)
                                  HWY_ATTR { bits |= bits_of_mask(tag, mask) << i; };
            const auto codons = hn::LoadU(tag, first + i);
            const auto is = [&](Codon codon) HWY_ATTR { return hn::Eq(codons, hn::Set(tag, codon)); };
            const auto stop = hn::Or(is(stop_codons[0]), hn::Or(is(stop_codons[1]), is(stop_codons[2])));
            keep(hn::AndNot(is(reassigned), stop), stops);
            // The two bits of C differ, as do those of G.
            const auto differing = hn::Xor(codons, hn::ShiftRight<1>(codons));
            keep(hn::Or(hn::TestBit(differing, hn::Set(tag, 1)), is(unknown_codon)), strong[0]);
            keep(hn::TestBit(differing, hn::Set(tag, 4)), strong[1]);
            keep(hn::TestBit(differing, hn::Set(tag, 16)), strong[2]);
        }
    }

    /// Of the first 1 to 64 codons.
    [[nodiscard]] HWY_INLINE std::size_t gc_of(std::size_t count) const {
        std::size_t gc = 0;
        for (const std::uint64_t bits : strong) gc += hwy::PopCount(bits << (size - count));
        return gc;
    }

    /// The first stop, and those far enough from the one before to end a gene.
    [[nodiscard]] HWY_INLINE std::uint64_t distant_stops() const {
        // Doubling marks the 16 places after each stop, and the last shift makes them shortest_gene - 1.
        static_assert(shortest_gene >= 17 && shortest_gene <= 33);
        std::uint64_t near = stops << 1;
        for (const std::size_t shift : std::array<std::size_t, 5>{1, 2, 4, 8, shortest_gene - 17})
            near |= near << shift;
        return stops & ~near;
    }
};

void list_between_stops(std::span<const Codon> codons, Codon reassigned, std::vector<OpenFrame>& found) {
    /// A place, and the G and C before it.
    struct Mark {
        std::size_t place = 0;
        std::size_t gc = 0;
    };
    Mark block;
    Mark after_stop;
    const auto close = [&](Mark end, bool cut) {
        const OpenFrame open = {
            {after_stop.place, end.place}, end.gc - after_stop.gc, cut ? shortest_cut_gene : shortest_gene};
        if (open.codons.length() >= open.shortest) found.push_back(open);
    };
    while (block.place < codons.size()) {
        const std::size_t count = std::min(CodonBits::size, codons.size() - block.place);
        std::array<Codon, CodonBits::size> padded{};
        if (count < padded.size()) std::copy_n(&codons[block.place], count, padded.begin());
        const CodonBits bits(count < padded.size() ? padded.data() : &codons[block.place], reassigned);
        const auto after = [&](std::size_t passed)
                               HWY_ATTR { return Mark{block.place + passed, block.gc + bits.gc_of(passed)}; };
        for (std::uint64_t ends = bits.distant_stops(); ends != 0; ends &= ends - 1) {
            const std::uint64_t earlier = bits.stops & ~ends & (ends - 1);
            if (earlier != 0) after_stop = after(std::bit_width(earlier));
            close(after(std::countr_zero(ends) + 1), after_stop.place == 0);
        }
        if (bits.stops != 0) after_stop = after(std::bit_width(bits.stops));
        block = after(count);
    }
    close(block, true);
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(list_between_stops);

void list_open_frames(std::span<const Codon> codons, const GeneticCode& code, std::vector<OpenFrame>& found) {
    found.clear();
    HWY_DYNAMIC_DISPATCH(list_between_stops)(codons, code.reassigned, found);
}
}  // namespace plasmob
#endif
