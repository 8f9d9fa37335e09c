#include "plasmob/evidence/site_seed_scan.hpp"

#include <array>
#include <cstring>
#include <vector>

#include "plasmob/base/scratch.hpp"

namespace plasmob {
namespace {
/// The places whose seeds lie within one load of 32 packed bases.
constexpr std::size_t group = 16;
static_assert(group - site_seed_stride + site_seed_span <= 32 && site_scan_places % group == 0);

template <class Number>
Number load(const std::uint8_t* bytes) {
    Number number = 0;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}
}  // namespace

std::span<const PassedSeed> scan_site_seeds(std::span<const Base, site_scan_bases> bases, std::size_t places,
                                            SiteSeedFilter filter) {
    std::array<std::uint8_t, site_scan_bases / 4> packed;
    for (std::size_t byte = 0; byte < packed.size(); ++byte) {
        const auto four = load<std::uint32_t>(&bases[4 * byte]) & 0x03030303;
        const auto pairs = four | four >> 6;
        packed[byte] = pairs | pairs >> 12;
    }

    // No branch waits for the filter, so its loads overlap.
    std::array<std::uint16_t, site_scan_places / site_seed_stride> passed;
    std::size_t count = 0;
    for (std::size_t first = 0; first < places; first += group) {
        const auto forward = load<std::uint64_t>(&packed[first / 4]);
        const std::uint64_t opposite = reverse_complement_kmer<32>(forward);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < group; i += site_seed_stride) {
            passed[count] = first + i;
            count += filter.may_hold(
                hash_site_seed(forward >> (2 * i), opposite >> (2 * (32 - site_seed_span - i))));
        }
    }
    while (count > 0 && passed[count - 1] >= places) --count;

    thread_local std::vector<PassedSeed> scratch;
    const std::span seeds(room_in(scratch, count), count);
    for (std::size_t i = 0; i < count; ++i)
        seeds[i] = {load<std::uint64_t>(&packed[passed[i] / 4]) >> (2 * (passed[i] % 4)), passed[i]};
    return seeds;
}
}  // namespace plasmob
