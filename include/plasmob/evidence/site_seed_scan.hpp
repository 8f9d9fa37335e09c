#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "plasmob/evidence/site_index.hpp"
#include "plasmob/evidence/site_words.hpp"

namespace plasmob {
inline constexpr std::size_t site_scan_places = 2048;
/// What a scan reads, which is somewhat more than its last seed needs.
inline constexpr std::size_t site_scan_bases = site_scan_places + 32;

struct PassedSeed {
    /// For SiteSeed.
    std::uint64_t bases;
    std::size_t place;
};

/// Tries the seeds at every site_seed_stride-th place below `places`, which is at most site_scan_places, and
/// gives those that pass the filter, in order. An unknown base is read as A. The result lasts until the
/// thread's next call.
[[nodiscard]] std::span<const PassedSeed> scan_site_seeds(std::span<const Base, site_scan_bases> bases,
                                                          std::size_t places, SiteSeedFilter filter);
}  // namespace plasmob
