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

// The index is larger than the near caches, and no step of a look-up can be predicted. So each step is a loop
// of its own without a branch, whose loads overlap.
HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t most_lanes = 8;
using Words = hn::CappedTag<std::uint32_t, most_lanes>;
constexpr unsigned filter_bits = 16;
constexpr unsigned bucket_bits = 17;
/// A spot is a codon's number above that of its frame.
constexpr unsigned frame_bits = 3;

/// Of the seeds that start at each lane's letter; sixteen letters are read.
HWY_INLINE hn::Vec<Words> hashes_from(const std::uint8_t* letters) {
    static_assert(seed_length == 7);
    const Words tag;
    const hn::Repartition<std::uint8_t, Words> bytes;
    const auto four_from = [&](std::uint32_t first) HWY_ATTR {
        const auto places = hn::Mul(hn::Iota(tag, first), hn::Set(tag, 0x01010101));
        return hn::BitCast(
            tag, hn::TableLookupBytes(hn::LoadDup128(bytes, letters),
                                      hn::BitCast(bytes, hn::Add(places, hn::Set(tag, 0x03020100)))));
    };
    // Letters have four bits, so the last four fit between the first four.
    const auto mixed =
        hn::Mul(hn::Or(four_from(0), hn::ShiftLeft<4>(four_from(3))), hn::Set(tag, 0x9e3779b1));
    return hn::Mul(hn::Xor(mixed, hn::ShiftRight<15>(mixed)), hn::Set(tag, 0x85ebca6b));
}

/// The two bits that a hash sets in its word of the filter.
HWY_INLINE hn::Vec<Words> filter_marks(hn::Vec<Words> hashes) {
    const Words tag;
    return hn::Or(hn::Shl(hn::Set(tag, 1), hn::And(hn::ShiftRight<11>(hashes), hn::Set(tag, 31))),
                  hn::Shl(hn::Set(tag, 1), hn::And(hn::ShiftRight<6>(hashes), hn::Set(tag, 31))));
}

void hash_seed(const std::uint8_t* letters, std::uint32_t* hash, std::uint32_t* marks) {
    *hash = hn::GetLane(hashes_from(letters));
    *marks = hn::GetLane(filter_marks(hashes_from(letters)));
}

/// A byte of lanes that passed for each of many vectors. Highway's Compress would be simpler, but in
/// version 1.0 it copies a table at every call.
class PassedLanes {
public:
    std::uint8_t* room_for(std::size_t vectors) { return room_in(bytes_, vectors + sizeof(std::uint64_t)); }

    /// Calls visit(vector x most_lanes + lane) in order.
    template <class Visit>
    HWY_INLINE void for_each(std::size_t vectors, Visit visit) {
        std::memset(&bytes_[vectors], 0, sizeof(std::uint64_t));
        for (std::size_t first = 0; first < vectors; first += sizeof(std::uint64_t)) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &bytes_[first], sizeof bits);
            for (; bits != 0; bits &= bits - 1) visit(first * most_lanes + std::countr_zero(bits));
        }
    }

private:
    std::vector<std::uint8_t> bytes_;
};

/// A spot of the translation, and its seed's hash or a residue that may match it.
struct Probe {
    std::uint32_t spot;
    std::uint32_t value;
};

struct Scratch {
    PassedLanes passed;
    std::vector<std::uint32_t> hashes;
    std::vector<std::uint32_t> first_spots;
    std::vector<Probe> probes;
    std::vector<Probe> readings;
};

std::span<const Probe> pass_filter(const SeedIndex::Tables index, const Translation& translation,
                                   Scratch& scratch) {
    static_assert(Translation::shortest_cut_frame >= seed_length);
    const Words tag;
    // The last codons of an open frame start no seed, which makes up for its last vector's spare lanes.
    const std::size_t most_vectors = SixFrames::count * (translation[0].size() / hn::Lanes(tag) + 1);
    std::uint8_t* const passed = scratch.passed.room_for(most_vectors);
    std::uint32_t* const all_hashes = room_in(scratch.hashes, most_vectors * most_lanes);
    std::uint32_t* const first_spots = room_in(scratch.first_spots, most_vectors);
    std::size_t vectors = 0;
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const std::uint8_t* letters = translation.letters(frame).letters.data();
        const Interval owned = translation.owned(frame);
        for (const Interval codons : translation.open_frames(frame)) {
            if (overlap(codons, owned) == 0) continue;
            const std::size_t end = codons.end + 1 - seed_length;
            std::size_t codon = codons.begin;
            for (; codon < end; codon += hn::Lanes(tag), ++vectors) {
                const auto hashes = hashes_from(letters + codon);
                const auto places =
                    hn::BitCast(hn::RebindToSigned<Words>(), hn::ShiftRight<32 - filter_bits>(hashes));
                const auto missing =
                    hn::AndNot(hn::GatherIndex(tag, index.filter, places), filter_marks(hashes));
                hn::StoreMaskBits(tag, hn::Eq(missing, hn::Zero(tag)), passed + vectors);
                hn::StoreU(hashes, tag, all_hashes + vectors * most_lanes);
                first_spots[vectors] = codon << frame_bits | frame;
            }
            passed[vectors - 1] &= (1U << (end + hn::Lanes(tag) - codon)) - 1;
        }
    }
    Probe* const probes = room_in(scratch.probes, vectors * most_lanes);
    std::size_t count = 0;
    scratch.passed.for_each(vectors, [&](std::uint32_t i) HWY_ATTR {
        __builtin_prefetch(&index.bucket_starts[all_hashes[i] >> (32 - bucket_bits)]);
        const std::uint32_t lane = i % most_lanes;
        probes[count++] = {first_spots[i / most_lanes] + (lane << frame_bits), all_hashes[i]};
    });
    return {probes, count};
}

/// Replaces `probes`, which lie in `scratch`.
std::span<const Probe> search_buckets(const SeedIndex::Tables index, std::span<const Probe> probes,
                                      Scratch& scratch) {
    const Words tag;
    const auto bucket_of = [&](Probe probe) {
        return &index.bucket_starts[probe.value >> (32 - bucket_bits)];
    };
    std::size_t entries = 0;
    for (const Probe probe : probes) {
        __builtin_prefetch(&index.entries[bucket_of(probe)[0]]);
        __builtin_prefetch(&index.entries[bucket_of(probe)[0] + most_lanes - 1]);
        entries += bucket_of(probe)[1] - bucket_of(probe)[0];
    }
    const std::size_t most_vectors = probes.size() + entries / hn::Lanes(tag);
    std::uint8_t* const passed = scratch.passed.room_for(most_vectors);
    Probe* const readings = room_in(scratch.readings, most_vectors);
    std::size_t vectors = 0;
    for (const Probe probe : probes) {
        const auto rest_of_hash = hn::Set(tag, probe.value << bucket_bits);
        const std::uint32_t end = bucket_of(probe)[1];
        std::uint32_t first = bucket_of(probe)[0];
        do {
            const auto differing = hn::AndNot(hn::Set(tag, index.residue_mask),
                                              hn::Xor(hn::LoadU(tag, index.entries + first), rest_of_hash));
            hn::StoreMaskBits(tag, hn::And(hn::Eq(differing, hn::Zero(tag)), hn::FirstN(tag, end - first)),
                              passed + vectors);
            readings[vectors++] = {probe.spot, first};
            first += hn::Lanes(tag);
        } while (first < end);
    }
    Probe* const met = room_in(scratch.probes, entries);
    std::size_t count = 0;
    scratch.passed.for_each(vectors, [&](std::size_t i) HWY_ATTR {
        const auto [spot, first] = readings[i / most_lanes];
        const std::uint32_t residue = index.entries[first + i % most_lanes] & index.residue_mask;
        __builtin_prefetch(index.letters + residue - wide_window.lead);
        __builtin_prefetch(index.letters + residue - wide_window.lead + wide_window.length - 1);
        met[count++] = {spot, residue};
    });
    return {met, count};
}

HWY_INLINE bool agrees(SeedWindow window, const std::uint8_t* frame, std::size_t codon,
                       const std::uint8_t* indexed) {
    const hn::CappedTag<std::uint8_t, narrow_window.length> tag;
    const std::size_t lead = std::min(codon, window.lead);
    std::size_t matches = 0;
    for (std::size_t i = 0; i < window.length; i += hn::Lanes(tag))
        matches += hn::CountTrue(
            tag, hn::Eq(hn::LoadU(tag, frame + codon - lead + i), hn::LoadU(tag, indexed - lead + i)));
    return matches >= window.fewest_matches;
}

void find_hits(const SeedIndex::Tables& index, const Translation& translation, std::vector<SeedHit>& hits) {
    static_assert(wide_window.length <= FrameLetters::block);
    thread_local Scratch scratch;
    hits.clear();
    for (const auto [spot, residue] :
         search_buckets(index, pass_filter(index, translation, scratch), scratch)) {
        const SeedHit hit{spot % (1 << frame_bits), spot >> frame_bits, residue};
        const std::uint8_t* frame = translation.letters(hit.frame).letters.data();
        const std::uint8_t* indexed = index.letters + hit.residue;
        if ((agrees(narrow_window, frame, hit.codon, indexed) ||
             agrees(wide_window, frame, hit.codon, indexed)) &&
            std::memcmp(frame + hit.codon, indexed, seed_length) == 0)
            hits.push_back(hit);
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(hash_seed);
HWY_EXPORT(find_hits);

namespace {
using HWY_NAMESPACE::bucket_bits;
using HWY_NAMESPACE::filter_bits;
using HWY_NAMESPACE::most_lanes;

std::vector<std::uint8_t> letters_with_margins(std::string_view residues) {
    constexpr auto letter_of = [] {
        std::array<std::uint8_t, 32> letters{};
        for (char residue = 'A'; residue <= 'Z'; ++residue) letters[residue % 32] = reduced_letter(residue);
        return letters;
    }();
    std::vector<std::uint8_t> letters(residues.size() + 2 * wide_window.length, unknown_letter);
    std::ranges::transform(residues, &letters[wide_window.length],
                           [&](char residue) { return letter_of[residue & 31]; });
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
        const auto letters = letters_with_margins(protein);
        for (std::size_t place = 0; place < protein.size(); ++place) {
            if (!is_seed(&letters[wide_window.length + place])) continue;
            std::uint32_t hash = 0;
            std::uint32_t marks = 0;
            HWY_DYNAMIC_DISPATCH(hash_seed)(&letters[wide_window.length + place], &hash, &marks);
            filter[hash >> (32 - filter_bits)] |= marks;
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
    entries.resize(entries.size() + most_lanes);

    model.set("seed_length", seed_length);
    model.add("seed_filter", filter);
    model.add("seed_bucket_starts", bucket_starts);
    model.add("seed_entries", entries);
}

SeedIndex::SeedIndex(const ModelFile& file, std::string_view residues)
    : letters_(letters_with_margins(residues)),
      filter_(file.array<std::uint32_t>("seed_filter", 1 << filter_bits)),
      bucket_starts_(file.array<std::uint32_t>("seed_bucket_starts", (1 << bucket_bits) + 1)),
      entries_(file.array<std::uint32_t>("seed_entries", bucket_starts_.back() + most_lanes)),
      residue_mask_(residue_mask_for(residues.size())) {
    std::ignore = file.number("seed_length", seed_length, seed_length);
    std::uint32_t last_residue = 0;
    for (const std::uint32_t entry : entries_) last_residue = std::max(last_residue, entry & residue_mask_);
    file.require(std::ranges::is_sorted(bucket_starts_) && last_residue < residues.size(),
                 "a seed lies outside its array");
}

void SeedIndex::find(const Translation& translation, std::vector<SeedHit>& hits) const {
    const Tables tables{filter_.data(), bucket_starts_.data(), entries_.data(), residue_mask_,
                        &letters_[wide_window.length]};
    HWY_DYNAMIC_DISPATCH(find_hits)(tables, translation, hits);
}
}  // namespace plasmob
#endif
