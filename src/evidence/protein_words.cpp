#include "plasmob/evidence/protein_words.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plasmob/base/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/protein_words.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t block = FrameLetters::block;

/// A word's rank is the exclusive or of one of these for each place and letter, which vectors can look up.
alignas(16) constexpr auto rank_parts = [] {
    std::array<std::uint8_t, 16 * word_length> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = scramble(i + 1) >> 56;
    return parts;
}();

/// A bit for each place of the block that starts at `first` that lies in `part`.
std::uint64_t bits_of(Interval part, std::size_t first) {
    const auto below = [&](std::size_t place) {
        return place >= first + block ? UINT64_MAX
                                      : (std::uint64_t{1} << (std::max(place, first) - first)) - 1;
    };
    return below(part.end) & ~below(part.begin);
}

struct RankedBlock {
    std::array<std::uint8_t, block> ranks;
    /// A bit for each word that is one in gene_word_step, and in other_word_step.
    std::uint64_t dense = 0;
    std::uint64_t sparse = 0;
};

HWY_INLINE void rank_words(const std::uint8_t* letters, unsigned sixteenths, RankedBlock& ranked) {
    const hn::CappedTag<std::uint8_t, block> tag;
    for (std::size_t i = 0; i < block; i += hn::Lanes(tag)) {
        auto ranks = hn::Zero(tag);
        auto highest = hn::Zero(tag);
        for (std::size_t place = 0; place < word_length; ++place) {
            const auto here = hn::LoadU(tag, letters + i + place);
            ranks = hn::Xor(ranks, hn::TableLookupBytes(hn::LoadDup128(tag, &rank_parts[16 * place]), here));
            highest = hn::Max(highest, here);
        }
        hn::StoreU(ranks, tag, &ranked.ranks[i]);
        const auto is_word = hn::Lt(highest, hn::Set(tag, unknown_letter));
        const auto one_in = [&](unsigned step) HWY_ATTR {
            return bits_of_mask(tag, hn::And(is_word, hn::Lt(ranks, hn::Set(tag, 256 / step * sixteenths /
                                                                                     all_sixteenths))))
                   << i;
        };
        ranked.dense |= one_in(gene_word_step);
        ranked.sparse |= one_in(other_word_step);
    }
}

void sample_frame(const Translation& translation, std::size_t frame, std::span<const Interval> open_frames,
                  unsigned sixteenths, std::vector<ProteinWord>& words) {
    static_assert(word_length >= 8 && word_length <= 16);
    const FrameLetters& reduced = translation.letters(frame);
    const Interval owned = translation.owned(frame);
    std::array<ProteinWord, 8 * block> waiting;
    ProteinWord* next = waiting.data();
    const auto hand_over = [&] {
        words.insert(words.end(), waiting.data(), std::exchange(next, waiting.data()));
    };
    std::size_t stops_before = 0;
    for (std::size_t first = owned.begin / block * block; first < owned.end; first += block) {
        const std::uint8_t* letters = &reduced.letters[first];
        RankedBlock ranked;
        rank_words(letters, sixteenths, ranked);
        while (!open_frames.empty() && open_frames[0].end <= first) open_frames = open_frames.subspan(1);
        std::uint64_t in_genes = 0;
        for (std::size_t i = 0; i < open_frames.size() && open_frames[i].begin < first + block; ++i) {
            in_genes |= bits_of(open_frames[i], first);
        }
        const std::uint64_t stops = reduced.stops[first / block];
        for (auto chosen = (ranked.sparse | (ranked.dense & in_genes)) & bits_of(owned, first); chosen != 0;
             chosen &= chosen - 1) {
            const std::size_t i = std::countr_zero(chosen);
            // Letters have four bits, so the last eight fit between the first eight.
            const std::uint64_t packed =
                eight_letters(letters + i) | eight_letters(letters + i + word_length - 8) << 4;
            const std::size_t run = stops_before + std::popcount(stops << (block - 1 - i));
            *next++ = {scramble(packed), static_cast<std::uint32_t>(run * SixFrames::count + frame),
                       static_cast<std::uint32_t>(first + i), static_cast<std::uint32_t>(in_genes >> i & 1),
                       ranked.ranks[i]};
        }
        stops_before += std::popcount(stops);
        if (next > &waiting[waiting.size() - block]) hand_over();
    }
    hand_over();
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(sample_frame);

unsigned sixteenths_for(std::size_t sequence_length) {
    constexpr double fully_sampled = 10'000;
    const double share = std::sqrt(fully_sampled / static_cast<double>(sequence_length + 1));
    return std::lround(all_sixteenths * std::clamp(share, 0.5, 1.0));
}

void sample_words(const Translation& translation, std::size_t frame, std::span<const Interval> dense,
                  std::vector<ProteinWord>& words, unsigned sixteenths) {
    HWY_DYNAMIC_DISPATCH(sample_frame)(translation, frame, dense, sixteenths, words);
}
}  // namespace plasmob
#endif
