#pragma once
#include <algorithm>
#include <cstdint>
#include <vector>

#include "plasmob/base/random.hpp"
#include "plasmob/seq/bases.hpp"

/// A sketch is the k-mers of a sequence whose rank, a hash, is below a ceiling. Short sequences have higher
/// ceilings, and two sketches are compared below the lower of theirs.
namespace plasmob {
/// As in Mash.
inline constexpr unsigned sketch_k = 21;
inline constexpr std::uint32_t rank_count = 1U << 16;
inline constexpr std::uint32_t lowest_ceiling = rank_count / 320;

/// For a reference, or a whole plasmid: 256 k-mers put most distances within 0.005 of Mash's.
constexpr std::uint32_t whole_ceiling(std::size_t length) {
    return std::clamp<std::size_t>(std::size_t{256} * rank_count / (length + 1), lowest_ceiling,
                                   rank_count / 8);
}

/// Fragments come by the million, and containment needs fewer k-mers.
constexpr std::uint32_t fragment_ceiling(std::size_t length) {
    return std::clamp<std::size_t>(std::size_t{48} * rank_count / (length + 1), lowest_ceiling,
                                   rank_count / 64);
}

/// A k-mer's rank is the sum of this for the 8-mers that start at `ranked_start` in each of its strands.
inline constexpr unsigned ranked_start = 2;
constexpr std::uint16_t half_rank(std::uint16_t octamer) {
    const auto mixed = static_cast<std::uint16_t>(octamer * 0x88b5U + 0x3c6fU);
    return static_cast<std::uint16_t>((mixed ^ mixed >> 7U) * 0xdb2dU);
}

/// `kmer` is the lesser of its two strands.
constexpr std::uint32_t sketch_key(std::uint64_t kmer) {
    return scramble(kmer + 1) >> 32;
}

struct SketchKmer {
    std::uint32_t key;
    std::uint32_t rank;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer.
    friend auto operator<=>(const SketchKmer&, const SketchKmer&) = default;
};

struct Sketch {
    std::uint32_t ceiling = lowest_ceiling;
    /// Distinct, and in no particular order.
    std::vector<SketchKmer> kmers = {};
};

/// Either strand, and any rotation of a circle, gives the same k-mers. `ceiling` is below rank_count.
/// Thread-safe.
[[nodiscard]] Sketch sketch_of(SequenceView bases, bool circular, std::uint32_t ceiling);
}  // namespace plasmob
