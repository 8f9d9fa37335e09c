#include "plasmob/evidence/word_table.hpp"

#include <fmt/core.h>

#include <utility>

#include "plasmob/base/array_sum.hpp"
#include "plasmob/base/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/word_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// 0 when the word is absent, but for the 1 to 3 in 1,000 that share another's fingerprint.
template <class Slot, unsigned ValueBits>
HWY_INLINE unsigned value_in(const WordBucket<Slot, ValueBits>& bucket, std::uint64_t key) {
    constexpr std::size_t slot_count = 64 / sizeof(Slot);
    const hn::CappedTag<Slot, slot_count> tag;
    const auto fingerprint = hn::Set(tag, bucket.fingerprint_of(key));
    std::uint64_t matching = 0;
    for (std::size_t i = 0; i < slot_count; i += hn::Lanes(tag))
        matching |=
            bits_of_mask(tag, hn::Eq(hn::ShiftRight<ValueBits>(hn::Load(tag, &bucket.slots[i])), fingerprint))
            << i;
    // Without a match this reads the last slot, and masks all of it.
    const std::size_t slot = std::countr_zero(matching | std::uint64_t{1} << (slot_count - 1));
    return bucket.slots[slot] & (matching >> slot & 1) * bucket.largest_value;
}

/// Calls take(i, value) for the key of each of `count` words. The tables are far larger than the caches.
/// A prefetch holds its place in the processor until its page is found, so only a loop that does nothing else
/// keeps many on their way.
template <class Bucket, class KeyOf, class Take>
HWY_INLINE void for_each_value(const ModelFile& file, std::span<const Bucket> buckets, std::size_t count,
                               KeyOf key_of, Take take) {
    constexpr std::size_t at_once = 256;
    std::array<const Bucket*, at_once> wanted;
    for (std::size_t first = 0; first < count; first += at_once) {
        const auto some = std::span(wanted).first(std::min(at_once, count - first));
        for (std::size_t i = 0; i < some.size(); ++i)
            some[i] = &buckets[Bucket::index_of(key_of(first + i), buckets.size())];
#pragma GCC unroll 8
        for (const Bucket* bucket : some) __builtin_prefetch(bucket, 0, 0);
        for (std::size_t i = 0; i < some.size(); ++i) {
            file.check_element(some[i]);
            take(first + i, value_in(*some[i], key_of(first + i)));
        }
    }
}

template <class Take>
HWY_INLINE void for_each_profile(const PlasmidTable& table, std::span<const ProteinWord> words, Take take) {
    thread_local std::vector<std::uint32_t> scratch;
    std::uint32_t* const values = room_in(scratch, words.size());
    const auto palette = table.palette;
    for_each_value(
        table.file, table.buckets, words.size(), [&](std::size_t i) { return words[i].key; },
        [&](std::size_t i, std::size_t value) { values[i] = std::min(value, palette.size() - 1); });
    // The palette too is large.
    for (std::size_t i = 0; i < words.size(); ++i) take(i, palette[values[i]]);
}

void find_profiles(const PlasmidTable& table, std::span<const ProteinWord> words, WordFacts* facts) {
    for_each_profile(table, words, [&](std::size_t i, WordProfile profile) { facts[i] = {profile}; });
}

void add_profiles(const PlasmidTable& table, std::span<const ProteinWord> words, WordFacts* facts) {
    for_each_profile(table, words, [&](std::size_t i, WordProfile profile) {
        facts[i].plasmids = facts[i].plasmids + profile;
    });
}

void find_other_holders(const ChromosomeTable& table, std::span<const ProteinWord> words, WordFacts* facts) {
    thread_local std::vector<std::uint32_t> scratch;
    std::uint32_t* const chosen = room_in(scratch, words.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < words.size(); ++i) {
        chosen[count] = i;
        count += words[i].in_gene;
    }
    for_each_value(
        table.file, table.buckets, count, [&](std::size_t i) { return words[chosen[i]].key; },
        [&](std::size_t i, unsigned value) { facts[chosen[i]].others = table.palette[value]; });
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(find_profiles);
HWY_EXPORT(add_profiles);
HWY_EXPORT(find_other_holders);

namespace {
std::string word_recipe() {
    return fmt::format("{} letters, 1 in {} in genes, 1 in {} between them, 1 in {} anywhere", word_length,
                       gene_word_step, other_word_step, any_frame_word_step);
}

template <class Bucket>
std::span<const Bucket> buckets_of(const ModelFile& file) {
    const auto buckets = file.unchecked_array<Bucket>("buckets");
    file.require(!buckets.empty(), "no words");
    if (file.text("words") != word_recipe()) {
        file.fail(fmt::format("words of {}, not of {}", file.text("words"), word_recipe()));
    }
    return buckets;
}

ChromosomePalette palette_of(const ModelFile& file) {
    ChromosomePalette palette{};
    // 0.1.0 knew no viruses, and its values are the levels themselves.
    if (!file.settings().contains("known_step")) {
        for (std::size_t level = 0; level < palette.size(); ++level) palette[level].chromosomes = level;
        return palette;
    }
    std::ranges::copy(file.array<OtherHolders>("palette", palette.size()), palette.begin());
    for (const auto [chromosomes, viruses] : palette)
        file.require(std::max(chromosomes, viruses) <= WordProfile::highest_level, "an impossible level");
    return palette;
}
}  // namespace

void describe_words(ModelWriter& model) {
    model.set("words", word_recipe());
    model.set("known_step", known_word_step);
}

PlasmidTable::PlasmidTable(ModelFile model)
    : file(std::move(model)),
      buckets(buckets_of<PlasmidBucket>(file)),
      palette(file.array<WordProfile>("palette")) {
    file.require(!palette.empty(), "no palette");
    std::ranges::copy(file.array<float>("groups", class_count), groups.begin());
}

ChromosomeTable::ChromosomeTable(ModelFile model)
    : file(std::move(model)), buckets(buckets_of<ChromosomeBucket>(file)), palette(palette_of(file)) {}

WordTable::WordTable(ModelFile plasmids, std::optional<ModelFile> chromosomes, std::optional<ModelFile> added)
    : plasmids_(std::move(plasmids)), groups_(plasmids_.groups) {
    if (added) add_to(groups_, added_.emplace(std::move(*added)).groups);
    if (plasmids_.file.settings().contains("known_step"))
        known_step_ = static_cast<unsigned>(plasmids_.file.number("known_step", any_frame_word_step, 256));
    if (chromosomes) chromosomes_.emplace(std::move(*chromosomes));
}

void WordTable::look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const {
    HWY_DYNAMIC_DISPATCH(find_profiles)(plasmids_, words, facts.data());
    if (added_) HWY_DYNAMIC_DISPATCH(add_profiles)(*added_, words, facts.data());
    if (chromosomes_) HWY_DYNAMIC_DISPATCH(find_other_holders)(*chromosomes_, words, facts.data());
}
}  // namespace plasmob
#endif
