#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "plasmob/seq/bases.hpp"
#include "plasmob/seq/kmers.hpp"

// The two kinds of word that stand for a probe: seeds, which find it, and short words, which align it.
namespace plasmob {
/// The bases of a seed that must match. It reads the same from either end, so one seed serves both strands.
inline constexpr std::string_view site_seed_shape = "11101101110110111";
inline constexpr std::size_t site_seed_span = site_seed_shape.size();
/// A sequence is looked up at every second place.
inline constexpr std::size_t site_seed_stride = 2;

/// Over a seed's first 16 bases, at two bits each and the first lowest.
inline constexpr std::uint32_t site_seed_mask = [] {
    std::uint32_t mask = 0;
    for (std::size_t i = 0; i < 16; ++i) mask |= (site_seed_shape[i] == '1' ? 3U : 0U) << (2 * i);
    return mask;
}();
/// The last base takes the bits of the first that is not used, so that a seed fits a lane of 32 bits.
inline constexpr int site_seed_last_shift = 2 * site_seed_shape.find('0');
static_assert(site_seed_span == 17);
inline constexpr std::uint32_t site_seed_multiplier = 0x9e3779b1;

struct SiteSeed {
    /// The same from either strand, and different for each seed.
    std::uint32_t hash = 0;
    /// It is the other strand that was hashed.
    bool flipped = false;

    /// Two bits for each base, the first lowest. Higher bits are ignored.
    constexpr explicit SiteSeed(std::uint64_t bases) {
        const auto key_of = [](std::uint64_t strand) -> std::uint32_t {
            return (strand & site_seed_mask) | (strand >> 32 & 3) << site_seed_last_shift;
        };
        const std::uint32_t forward = key_of(bases);
        const std::uint32_t opposite = key_of(reverse_complement_kmer<site_seed_span>(bases));
        flipped = opposite < forward;
        hash = std::min(forward, opposite) * site_seed_multiplier;
        hash ^= hash >> 16;
    }
};

inline constexpr std::size_t site_word_length = 5;
/// No word hashes to these. A probe and a sequence each have their own, so that two never match.
inline constexpr std::uint8_t no_probe_word = 0;
inline constexpr std::uint8_t no_sequence_word = 255;

/// Writes a byte for the word that starts at each place, or `none` where it has an unknown base. `bases` is
/// longer than `hashes` by site_word_length - 1.
void hash_site_words(SequenceView bases, std::uint8_t none, std::span<std::uint8_t> hashes);
}  // namespace plasmob
