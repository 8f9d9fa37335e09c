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

inline constexpr std::uint64_t site_seed_mask = [] {
    std::uint64_t mask = 0;
    for (const char used : site_seed_shape) mask = mask * 4 + (used == '1' ? 3 : 0);
    return mask;
}();

/// The same from either strand. Both have two bits for each base, the first lowest; higher bits are ignored.
constexpr std::uint64_t hash_site_seed(std::uint64_t bases, std::uint64_t opposite) {
    return std::min(bases & site_seed_mask, opposite & site_seed_mask) * 0x9e3779b97f4a7c15;
}

struct SiteSeed {
    std::uint64_t hash = 0;
    /// It is the other strand that was hashed.
    bool flipped = false;

    constexpr explicit SiteSeed(std::uint64_t bases) {
        const std::uint64_t opposite = reverse_complement_kmer<site_seed_span>(bases);
        hash = hash_site_seed(bases, opposite);
        flipped = (opposite & site_seed_mask) < (bases & site_seed_mask);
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
