#include "plasmob/evidence/site_seed_scan.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/site_seed_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The seeds that lie within one load of 32 packed bases.
constexpr std::size_t group_seeds = 8;
constexpr std::size_t group_places = group_seeds * site_seed_stride;
static_assert(group_places == 16 && site_scan_places % (8 * group_places) == 0);

template <class Number>
Number load(const std::uint8_t* bytes) {
    Number number = 0;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

/// A bit for each seed of a group that passes the filter: what SiteSeed does, with a seed in each lane.
HWY_INLINE std::uint8_t passing(std::uint64_t bases, SiteSeedFilter filter) {
    const hn::CappedTag<std::uint32_t, group_seeds> tag;
    const hn::RebindToSigned<decltype(tag)> index_tag;
    const auto all = [&](std::uint32_t value) { return hn::Set(tag, value); };
    const auto key_of = [&](std::uint64_t strand, hn::Vec<decltype(tag)> shift) {
        const auto high = all(strand >> 32);
        const auto first = hn::Or(all(strand) >> shift, hn::Add(high, high) << hn::Sub(all(31), shift));
        const auto last = hn::ShiftLeft<site_seed_last_shift>(hn::And(high >> shift, all(3)));
        return hn::Or(hn::And(first, all(site_seed_mask)), last);
    };
    const std::uint64_t opposite = reverse_complement_kmer<32>(bases);
    std::uint8_t passed = 0;
    for (std::size_t seed = 0; seed < group_seeds; seed += hn::Lanes(tag)) {
        const auto shift = hn::Mul(hn::Iota(tag, seed), all(2 * site_seed_stride));
        const auto key =
            hn::Min(key_of(bases, shift), key_of(opposite, hn::Sub(all(2 * (32 - site_seed_span)), shift)));
        const auto product = hn::Mul(key, all(site_seed_multiplier));
        const auto hash = hn::Xor(product, hn::ShiftRight<16>(product));
        const auto cell =
            hn::And(hn::ShiftRight<SiteSeedFilter::cell_shift>(hash), all(filter.cells.size() - 1));
        const auto held = hn::GatherIndex(tag, filter.cells.data(), hn::BitCast(index_tag, cell));
        const auto second_bit = hn::And(hn::ShiftRight<SiteSeedFilter::second_bit_shift>(hash), all(31));
        const auto both = hn::And(held >> hn::And(hash, all(31)), held >> second_bit);
        passed |= bits_of_mask(tag, hn::TestBit(both, all(1))) << seed;
    }
    return passed;
}

void scan_seeds(const Base* bases, std::size_t places, SiteSeedFilter filter,
                std::vector<PassedSeed>& seeds) {
    std::array<std::uint8_t, site_scan_bases / 4> packed;
    for (std::size_t byte = 0; byte < packed.size(); ++byte) {
        const auto four = load<std::uint32_t>(bases + 4 * byte) & 0x03030303;
        const auto pairs = four | four >> 6;
        packed[byte] = pairs | pairs >> 12;
    }
    // No branch waits for the filter, so its loads overlap.
    std::array<std::uint8_t, site_scan_places / group_places> passed{};
    for (std::size_t group = 0; group * group_places < places; ++group)
        passed[group] = passing(load<std::uint64_t>(&packed[group * group_places / 4]), filter);

    for (std::size_t group = 0; group < passed.size(); group += 8) {
        for (auto bits = load<std::uint64_t>(&passed[group]); bits != 0; bits &= bits - 1) {
            const std::size_t place = group * group_places + std::countr_zero(bits) * site_seed_stride;
            if (place >= places) return;
            seeds.push_back({load<std::uint64_t>(&packed[place / 4]) >> (2 * (place % 4)), place});
        }
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(scan_seeds);

std::span<const PassedSeed> scan_site_seeds(std::span<const Base, site_scan_bases> bases, std::size_t places,
                                            SiteSeedFilter filter) {
    thread_local std::vector<PassedSeed> seeds;
    seeds.clear();
    HWY_DYNAMIC_DISPATCH(scan_seeds)(bases.data(), places, filter, seeds);
    return seeds;
}
}  // namespace plasmob
#endif
