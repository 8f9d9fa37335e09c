#include "plasmob/evidence/seed_index.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "plasmob/base/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/seed_index.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

// The index is larger than the near caches, and no step of a look-up can be predicted. So each step is a loop
// of its own without a branch, whose loads overlap.
HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t most_lanes = 16;
/// The entries of a bucket are read so many at a time.
constexpr std::uint32_t bucket_lanes = 8;
using Words = hn::CappedTag<std::uint32_t, most_lanes>;
constexpr std::uint32_t codons_in_lane = sizeof(std::uint32_t);
constexpr unsigned filter_bits = 16;
constexpr unsigned bucket_bits = 17;
/// A spot is a codon's number above that of its frame.
constexpr unsigned frame_bits = 3;

/// Of the seeds that start at every fourth letter.
HWY_INLINE hn::Vec<Words> hashes_from(const std::uint8_t* letters) {
    static_assert(seed_length == 7);
    const Words tag;
    const auto four_from = [&](std::size_t first) HWY_ATTR {
        return hn::BitCast(tag, hn::LoadU(hn::Repartition<std::uint8_t, Words>(), letters + first));
    };
    // Letters have four bits, so the last four fit between the first four.
    const auto mixed =
        hn::Mul(hn::Or(four_from(0), hn::ShiftLeft<4>(four_from(3))), hn::Set(tag, 0x9e3779b1));
    return hn::Mul(hn::Xor(mixed, hn::ShiftRight<15>(mixed)), hn::Set(tag, 0x85ebca6b));
}

/// The two bits that a hash sets in its word of the filter.
constexpr std::uint32_t filter_marks(std::uint32_t hash) {
    return 1U << (hash >> 11) % 32 | 1U << (hash >> 6) % 32;
}

std::uint32_t hash_seed(const std::uint8_t* letters) {
    return hn::GetLane(hashes_from(letters));
}

/// A spot of the translation, and its seed's hash or a residue that may match it.
struct Probe {
    std::uint32_t spot;
    std::uint32_t value;
};

/// The entries of a bucket that are yet to be compared with a seed.
struct Reading {
    std::uint32_t seed;
    std::uint32_t first;
    std::uint32_t end;
};

/// So many seeds go through the steps together: what one step fetches is still near for the next.
constexpr std::size_t seeds_at_once = 4096;

struct Seeds {
    std::array<std::uint32_t, seeds_at_once + most_lanes> spots;
    std::array<std::uint32_t, seeds_at_once + most_lanes> hashes;
    std::size_t count = 0;
};

/// Calls take(seeds) until it has had all that are to be looked up.
template <class Take>
HWY_INLINE void for_all_seeds(const Translation& translation, const FrameParts* careful_frames, Take take) {
    static_assert(Translation::shortest_cut_frame >= seed_length);
    static_assert(codons_in_lane * most_lanes <= FrameLetters::block);
    const Words tag;
    const auto lane_spots = hn::Mul(hn::Iota(tag, 0), hn::Set(tag, codons_in_lane << frame_bits));
    Seeds seeds;
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const std::uint8_t* letters = translation.letters(frame).letters.data();
        const Interval owned = translation.owned(frame);
        auto coding = translation.coding_frames(frame);
        auto careful =
            careful_frames != nullptr ? std::span((*careful_frames)[frame]) : std::span<const Interval>();
        for (const Interval codons : translation.open_frames(frame)) {
            if (overlap(codons, owned) == 0) continue;
            const auto is_next_in = [&](std::span<const Interval>& some) {
                const bool is_next = !some.empty() && some[0] == codons;
                some = some.subspan(is_next ? 1 : 0);
                return is_next;
            };
            const bool is_coding = is_next_in(coding);
            const std::size_t step =
                seed_step({.codons = codons.length(),
                           .is_coding = is_coding,
                           .is_in_the_clear = !is_coding && translation.is_in_the_clear(frame, codons),
                           .needs_care = is_next_in(careful) || careful_frames == nullptr});
            if (step == 0) continue;
            const std::size_t end = codons.end + 1 - seed_length;
            for (std::size_t first = codons.begin; first < end; first += codons_in_lane * hn::Lanes(tag)) {
                for (std::size_t codon = first; codon < first + codons_in_lane; codon += step) {
                    hn::StoreU(hashes_from(letters + codon), tag, &seeds.hashes[seeds.count]);
                    hn::StoreU(hn::Add(lane_spots, hn::Set(tag, codon << frame_bits | frame)), tag,
                               &seeds.spots[seeds.count]);
                    seeds.count +=
                        std::min(hn::Lanes(tag), (end + codons_in_lane - 1 - codon) / codons_in_lane);
                    if (seeds.count < seeds_at_once) continue;
                    take(seeds);
                    seeds.count = 0;
                }
            }
        }
    }
    take(seeds);
}

/// The residues at which the seeds may start. Valid until the next call.
HWY_NOINLINE std::span<const Probe> look_up(const SeedIndex::Tables index, const Seeds& seeds) {
    std::array<std::uint32_t, seeds_at_once + most_lanes> passed;
    std::size_t count = 0;
    std::array<std::uint32_t, seeds_at_once + most_lanes> filter_words;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < seeds.count; ++i)
        filter_words[i] = index.filter[seeds.hashes[i] >> (32 - filter_bits)];
    for (std::size_t i = 0; i < seeds.count; ++i)
        filter_words[i] = ~filter_words[i] & filter_marks(seeds.hashes[i]);
    for (std::uint32_t i = 0; i < seeds.count; ++i) {
        passed[count] = i;
        count += filter_words[i] == 0 ? 1 : 0;
    }
    std::array<std::array<std::uint32_t, 2>, seeds_at_once + most_lanes> buckets;
    for (std::size_t i = 0; i < count; ++i)
        std::memcpy(&buckets[i], &index.bucket_starts[seeds.hashes[passed[i]] >> (32 - bucket_bits)],
                    sizeof buckets[i]);

    // A vector of entries for each seed, and then the further ones of long buckets.
    const hn::CappedTag<std::uint32_t, bucket_lanes> tag;
    thread_local std::vector<Reading> readings_scratch;
    std::size_t entries = 0;
    for (const auto [begin, end] : std::span(buckets).first(count)) entries += end - begin;
    Reading* const readings = room_in(readings_scratch, count + entries / hn::Lanes(tag) + 1);
    for (std::size_t i = 0; i < count; ++i) readings[i] = {passed[i], buckets[i][0], buckets[i][1]};
    for (std::size_t i = 0; i < count; ++i) {
        readings[count] = {readings[i].seed, readings[i].first + static_cast<std::uint32_t>(hn::Lanes(tag)),
                           readings[i].end};
        count += readings[count].first < readings[count].end ? 1 : 0;
    }
    thread_local std::vector<std::uint8_t> same_scratch;
    std::uint8_t* const same = room_in(same_scratch, count + sizeof(std::uint64_t));
    for (std::size_t i = 0; i < count; ++i) {
        const auto [seed, first, end] = readings[i];
        const auto differing = hn::AndNot(
            hn::Set(tag, index.residue_mask),
            hn::Xor(hn::LoadU(tag, index.entries + first), hn::Set(tag, seeds.hashes[seed] << bucket_bits)));
        same[i] = bits_of_mask(tag, hn::And(hn::Eq(differing, hn::Zero(tag)),
                                            hn::FirstN(tag, std::min(end - first, bucket_lanes))));
    }
    std::memset(same + count, 0, sizeof(std::uint64_t));

    thread_local std::vector<Probe> met_scratch;
    Probe* const met = room_in(met_scratch, entries);
    Probe* next = met;
    for (std::size_t first = 0; first < count; first += sizeof(std::uint64_t)) {
        std::uint64_t lanes = 0;
        std::memcpy(&lanes, same + first, sizeof lanes);
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::uint32_t lane = std::countr_zero(lanes);
            const Reading& reading = readings[first + lane / bucket_lanes];
            *next++ = {seeds.spots[reading.seed], reading.first + lane % bucket_lanes};
        }
    }
    for (Probe& probe : std::span(met, next)) {
        probe.value = index.entries[probe.value] & index.residue_mask;
        __builtin_prefetch(index.residues.data() + probe.value - wide_window.lead);
        __builtin_prefetch(index.residues.data() + probe.value - wide_window.lead + wide_window.length - 1);
    }
    return {met, next};
}

alignas(16) constexpr auto letter_of_residue = [] {
    std::array<std::uint8_t, 32> letters{};
    letters.fill(unknown_letter);
    for (char residue = 'A'; residue <= 'Z'; ++residue) letters[residue % 32] = reduced_letter(residue);
    return letters;
}();

/// A bit for each letter of a wide window that is that of the residue from `first` on.
HWY_INLINE std::uint64_t agreement(const std::uint8_t* letters, std::string_view residues,
                                   std::ptrdiff_t first) {
    constexpr std::ptrdiff_t length = wide_window.length;
    const char* window = residues.data();
    std::array<char, length> padded;
    if (first >= 0 && first + length <= std::ssize(residues)) [[likely]] {
        window += first;
    } else {
        for (std::ptrdiff_t i = 0; i < length; ++i)
            padded[i] = first + i >= 0 && first + i < std::ssize(residues) ? residues[first + i] : 'X';
        window = padded.data();
    }
    const hn::CappedTag<std::uint8_t, length> tag;
    std::uint64_t same = 0;
    for (std::size_t i = 0; i < length; i += hn::Lanes(tag)) {
        const auto some = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(window) + i);
        const auto in_half = [&](std::size_t half) HWY_ATTR {
            return hn::TableLookupBytes(hn::LoadDup128(tag, &letter_of_residue[half]),
                                        hn::And(some, hn::Set(tag, 15)));
        };
        const auto reduced = hn::IfThenElse(hn::TestBit(some, hn::Set(tag, 16)), in_half(16), in_half(0));
        same |= bits_of_mask(tag, hn::Eq(reduced, hn::LoadU(tag, letters + i))) << i;
    }
    return same;
}

HWY_INLINE bool holds(SeedHit hit, const std::uint8_t* frame, std::string_view residues) {
    static_assert(wide_window.length == 64 && wide_window.length <= FrameLetters::block);
    const std::size_t lead = std::min<std::size_t>(hit.codon, wide_window.lead);
    const std::uint64_t same = agreement(frame + hit.codon - lead, residues,
                                         std::ptrdiff_t{hit.residue} - static_cast<std::ptrdiff_t>(lead));
    const auto count = [&](std::size_t first, std::size_t length) -> std::size_t {
        return std::popcount(same >> first << (64 - length));
    };
    const std::size_t narrow_start = lead - std::min(lead, narrow_window.lead);
    return (count(narrow_start, narrow_window.length) >= narrow_window.fewest_matches ||
            count(0, wide_window.length) >= wide_window.fewest_matches) &&
           count(lead, seed_length) == seed_length;
}

void find_hits(const SeedIndex::Tables& index, const Translation& translation, const FrameParts* careful,
               std::vector<SeedHit>& hits) {
    hits.clear();
    for_all_seeds(translation, careful, [&](const Seeds& seeds) HWY_ATTR {
        for (const auto [spot, residue] : look_up(index, seeds)) {
            const SeedHit hit{spot % (1 << frame_bits), spot >> frame_bits, residue};
            if (holds(hit, translation.letters(hit.frame).letters.data(), index.residues))
                hits.push_back(hit);
        }
    });
    std::ranges::sort(hits, {}, [](const SeedHit& hit) {
        return (std::uint64_t{hit.frame} << (32 - frame_bits) | hit.codon) << 32 | hit.residue;
    });
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(hash_seed);
HWY_EXPORT(find_hits);

namespace {
using HWY_NAMESPACE::bucket_bits;
using HWY_NAMESPACE::bucket_lanes;
using HWY_NAMESPACE::filter_bits;
using HWY_NAMESPACE::filter_marks;

/// With room for the vector that hashes the last.
std::vector<std::uint8_t> letters_of(std::string_view protein) {
    std::vector<std::uint8_t> letters(protein.size() + 2 * FrameLetters::block, unknown_letter);
    std::ranges::transform(protein, letters.begin(), reduced_letter);
    return letters;
}

bool is_seed(const std::uint8_t* letters) {
    unsigned seen = 0;
    for (unsigned i = 0; i < seed_length; ++i) seen |= 1U << letters[i];
    return seen >> unknown_letter == 0 && std::popcount(seen) > 2;
}

std::uint32_t residue_mask_for(std::size_t residues) {
    return std::bit_ceil(residues) - 1;
}
}  // namespace

void add_seed_index(ModelWriter& model, std::span<const std::string_view> proteins) {
    std::vector<std::uint32_t> filter(1 << filter_bits);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> seeds;
    std::size_t residues = 0;
    for (const std::string_view protein : proteins) {
        const auto letters = letters_of(protein);
        for (std::size_t place = 0; place < protein.size(); ++place) {
            if (!is_seed(&letters[place])) continue;
            const std::uint32_t hash = HWY_DYNAMIC_DISPATCH(hash_seed)(&letters[place]);
            filter[hash >> (32 - filter_bits)] |= filter_marks(hash);
            seeds.emplace_back(hash, residues + place);
        }
        residues += protein.size();
    }
    std::ranges::sort(seeds);
    std::vector<std::uint32_t> bucket_starts((1 << bucket_bits) + 1);
    std::vector<std::uint32_t> entries;
    for (const auto& [hash, residue] : seeds) {
        ++bucket_starts[(hash >> (32 - bucket_bits)) + 1];
        entries.push_back((hash << bucket_bits & ~residue_mask_for(residues)) | residue);
    }
    std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());
    // The last bucket too is read a whole vector at a time.
    entries.resize(entries.size() + bucket_lanes);

    model.set("seed_length", seed_length);
    model.add("seed_filter", filter);
    model.add("seed_bucket_starts", bucket_starts);
    model.add("seed_entries", entries);
}

SeedIndex::SeedIndex(const ModelFile& file, std::string_view residues)
    : residues_(residues),
      filter_(file.array<std::uint32_t>("seed_filter", 1 << filter_bits)),
      bucket_starts_(file.array<std::uint32_t>("seed_bucket_starts", (1 << bucket_bits) + 1)),
      entries_(file.array<std::uint32_t>("seed_entries", bucket_starts_.back() + bucket_lanes)),
      residue_mask_(residue_mask_for(residues.size())) {
    std::ignore = file.number("seed_length", seed_length, seed_length);
    // Without an early way out, these loops take whole vectors.
    std::uint32_t faults = 0;
    const auto residue_count = static_cast<std::uint32_t>(residues.size());
    for (const std::uint32_t entry : entries_) faults |= (entry & residue_mask_) >= residue_count ? 1 : 0;
    for (std::size_t i = 1; i < bucket_starts_.size(); ++i)
        faults |= bucket_starts_[i] < bucket_starts_[i - 1] ? 1 : 0;
    file.require(faults == 0, "a seed lies outside its array");
}

void SeedIndex::find(const Translation& translation, const FrameParts* careful,
                     std::vector<SeedHit>& hits) const {
    const Tables tables{filter_.data(), bucket_starts_.data(), entries_.data(), residue_mask_, residues_};
    HWY_DYNAMIC_DISPATCH(find_hits)(tables, translation, careful, hits);
}
}  // namespace plasmob
#endif
