#include "plasmob/evidence/sketch.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "plasmob/seq/kmers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/sketch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
/// So many k-mers are ranked at a time, in the first-level cache.
constexpr std::size_t block = 2048;
constexpr std::size_t mask_bits = 64;

/// The 4-mer at each place of a block, and its reverse complement.
struct Tetramers {
    std::array<std::uint8_t, block + sketch_k> forward;
    std::array<std::uint8_t, block + sketch_k> reverse;
};

HWY_INLINE void pack_tetramers(SequenceView bases, Tetramers& HWY_RESTRICT packed) {
    for (std::size_t i = 0; i + 3 < bases.size(); ++i) {
        const auto at = [&](std::size_t place) { return static_cast<std::uint8_t>(bases[i + place] & 3); };
        packed.forward[i] = at(0) << 6 | at(1) << 4 | at(2) << 2 | at(3);
        packed.reverse[i] = ~(at(3) << 6 | at(2) << 4 | at(1) << 2 | at(0));
    }
}

HWY_INLINE void rank_kmers(const Tetramers& packed, std::size_t count, std::uint16_t* HWY_RESTRICT ranks) {
    constexpr std::size_t mirrored = sketch_k - ranked_start - 4;
    for (std::size_t i = 0; i < count; ++i) {
        ranks[i] = half_rank(packed.forward[i + ranked_start] << 8 | packed.forward[i + ranked_start + 4]) +
                   half_rank(packed.reverse[i + mirrored] << 8 | packed.reverse[i + mirrored - 4]);
    }
}

/// A bit for each of mask_bits ranks that is below the ceiling.
HWY_INLINE std::uint64_t ranks_below(const std::uint16_t* ranks, std::uint16_t ceiling) {
    const hn::CappedTag<std::uint16_t, mask_bits> tag;
    std::uint64_t all = 0;
    for (std::size_t i = 0; i < mask_bits; i += hn::Lanes(tag))
        all |= bits_of_mask(tag, hn::Lt(hn::LoadU(tag, ranks + i), hn::Set(tag, ceiling))) << i;
    return all;
}

HWY_INLINE bool is_known(const Base* kmer) {
    std::uint64_t any = 0;
    for (const std::size_t first : {0U, 8U, sketch_k - 8}) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, kmer + first, sizeof eight);
        any |= eight;
    }
    return (any & std::uint64_t{0x0101010101010101} * unknown_base) == 0;
}

HWY_INLINE std::uint32_t key_at(const std::uint8_t* tetramers) {
    static_assert(sketch_k == 21);
    std::uint64_t kmer = 0;
    for (std::size_t first = 0; first < 20; first += 4) kmer = kmer << 8 | tetramers[first];
    kmer = kmer << 2 | (tetramers[17] & 3);
    return sketch_key(std::min(kmer, reverse_complement_kmer<sketch_k>(kmer)));
}

void sample_kmers(SequenceView bases, Sketch& sketch) {
    Tetramers packed;
    std::array<std::uint16_t, block + mask_bits> ranks;
    for (std::size_t start = 0; start + sketch_k <= bases.size(); start += block) {
        const std::size_t count = std::min(block, bases.size() - start - sketch_k + 1);
        pack_tetramers(bases.subspan(start, count + sketch_k - 1), packed);
        rank_kmers(packed, count, ranks.data());
        std::fill_n(&ranks[count], mask_bits, UINT16_MAX);
        for (std::size_t first = 0; first < count; first += mask_bits) {
            for (auto chosen = ranks_below(&ranks[first], sketch.ceiling); chosen != 0;
                 chosen &= chosen - 1) {
                const std::size_t i = first + std::countr_zero(chosen);
                if (is_known(&bases[start + i]))
                    sketch.kmers.push_back({key_at(&packed.forward[i]), ranks[i]});
            }
        }
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(sample_kmers);

namespace {
void drop_repeats(std::vector<SketchKmer>& kmers) {
    constexpr SketchKmer free_slot{0, rank_count};
    thread_local std::vector<SketchKmer> seen;
    seen.assign(std::bit_ceil(4 * kmers.size()), free_slot);
    std::erase_if(kmers, [&](SketchKmer kmer) {
        for (std::size_t place = kmer.key;; ++place) {
            SketchKmer& slot = seen[place & (seen.size() - 1)];
            if (slot == kmer) return true;
            if (slot != free_slot) continue;
            slot = kmer;
            return false;
        }
    });
}
}  // namespace

Sketch sketch_of(SequenceView bases, bool circular, std::uint32_t ceiling) {
    Sketch sketch{ceiling};
    sketch.kmers.reserve(bases.size() * ceiling / rank_count * 5 / 4 + 16);
    HWY_DYNAMIC_DISPATCH(sample_kmers)(bases, sketch);
    if (constexpr std::size_t reach = sketch_k - 1; circular && bases.size() > reach) {
        std::array<Base, 2 * reach> joint{};
        std::ranges::copy(bases.last(reach), joint.begin());
        std::ranges::copy(bases.first(reach), joint.begin() + reach);
        HWY_DYNAMIC_DISPATCH(sample_kmers)(joint, sketch);
    }
    drop_repeats(sketch.kmers);
    return sketch;
}
}  // namespace plasmob
#endif
