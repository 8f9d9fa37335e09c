// What several kernels do with vectors, and Highway 1.0 lacks. It is compiled again for each instruction set,
// so its guard toggles.
#if defined(PLASMOB_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PLASMOB_LANES
#undef PLASMOB_LANES
#else
#define PLASMOB_LANES
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each of at most 64 lanes.
template <class Tag>
HWY_INLINE std::uint64_t bits_of_mask(Tag tag, hn::Mask<Tag> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// The byte at each place of a table of 64, which is aligned to 16; `beyond` for any other place.
template <class Tag>
HWY_INLINE hn::Vec<Tag> look_up_in_64(Tag tag, const std::uint8_t* table, hn::Vec<Tag> places,
                                      std::uint8_t beyond) {
    const auto in_block = hn::And(places, hn::Set(tag, 15));
    auto values = hn::Set(tag, beyond);
    for (std::uint8_t first = 0; first < 64; first += 16) {
        values = hn::IfThenElse(hn::Eq(hn::Xor(places, in_block), hn::Set(tag, first)),
                                hn::TableLookupBytes(hn::LoadDup128(tag, table + first), in_block), values);
    }
    return values;
}

/// Moves every value of 16 bits `count` lanes up, 1 or an even number, and lets zeros in.
template <class Vector>
HWY_INLINE Vector moved_up(Vector values, std::size_t count) {
    const hn::Repartition<std::uint32_t, hn::DFromV<Vector>> tag;
    const hn::RebindToSigned<decltype(tag)> places;
    const auto pairs = hn::BitCast(tag, values);
    const auto from = hn::Sub(hn::Iota(places, 0), hn::Set(places, static_cast<int>(count + 1) / 2));
    const auto moved = hn::IfThenZeroElse(
        hn::RebindMask(tag, hn::Lt(from, hn::Zero(places))),
        hn::TableLookupLanes(pairs, hn::IndicesFromVec(tag, hn::Max(from, hn::Zero(places)))));
    return hn::BitCast(hn::DFromV<Vector>(),
                       count > 1 ? moved : hn::Or(hn::ShiftLeft<16>(pairs), hn::ShiftRight<16>(moved)));
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
