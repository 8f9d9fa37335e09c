#pragma once
#include <cstddef>
#include <cstdint>

#include "plasmob/evidence/site_index.hpp"

namespace plasmob {
/// How far an alignment may stray from the diagonal that it starts on.
inline constexpr std::ptrdiff_t site_band = 64;
/// How many words must be readable before and after those that are aligned.
inline constexpr std::ptrdiff_t site_margin = 3 * site_band;

/// A local alignment. Places count bases from where the probe's first lies on the starting diagonal.
struct SiteAlignment {
    std::ptrdiff_t begin = 0;
    std::ptrdiff_t end = 0;
    std::ptrdiff_t probe_bases = 0;
    /// As blastn scores it: 2 for a match, -3 for a mismatch, and -5 for a gap with -2 for each of its bases.
    float score = 0;
    float identity = 0;
};

/// Extends both ways from the word at `start`, which the two share. They hold what hash_site_words() gives,
/// for the `words` places of the probe and site_margin more on either side; there the probe has
/// no_probe_word. Bases that no shared word covers are not seen, so their mismatches are estimated. Linear in
/// `words`.
[[nodiscard]] SiteAlignment align_site(const std::uint8_t* sequence, const std::uint8_t* probe,
                                       std::ptrdiff_t words, std::ptrdiff_t start, SiteKind kind);
}  // namespace plasmob
