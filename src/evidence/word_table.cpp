#include "plasmob/evidence/word_table.hpp"

#include <fmt/core.h>

#include <utility>

#include "plasmob/base/array_sum.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/word_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// 0 when the word is absent, but for the 1 to 3 in 1,000 that share another's fingerprint.
template <class Slot, unsigned ValueBits>
HWY_INLINE unsigned value_in(const WordBucket<Slot, ValueBits>& bucket, std::uint64_t key) {
    const hn::CappedTag<Slot, 64 / sizeof(Slot)> tag;
    const auto fingerprint = hn::Set(tag, bucket.fingerprint_of(key));
    auto found = hn::Zero(tag);
    for (std::size_t i = 0; i < bucket.slots.size(); i += hn::Lanes(tag)) {
        const auto slots = hn::Load(tag, &bucket.slots[i]);
        found =
            hn::Or(found, hn::IfThenElseZero(hn::Eq(hn::ShiftRight<ValueBits>(slots), fingerprint), slots));
    }
    const hn::Repartition<std::uint32_t, decltype(tag)> wide;
    const std::uint32_t slots = hn::GetLane(hn::MaxOfLanes(wide, hn::BitCast(wide, found)));
    return (sizeof(Slot) == 2 ? slots | slots >> 16 : slots) & bucket.largest_value;
}

/// The tables are far larger than the caches, so buckets are asked for well before they are read.
constexpr std::size_t lead = 32;

void find_facts(const WordTable::Tables& tables, std::span<const ProteinWord> words,
                WordFacts* HWY_RESTRICT facts) {
    const auto [plasmids, palette, chromosomes, chromosome_palette] = tables;
    const bool screened = chromosomes.file != nullptr;
    for (std::size_t next = 0; next < words.size() + lead; ++next) {
        if (next < words.size()) {
            __builtin_prefetch(plasmids.bucket_of(words[next].key), 0, 0);
            if (screened) __builtin_prefetch(chromosomes.bucket_of(words[next].key), 0, 0);
        }
        if (next < lead) continue;
        const std::uint64_t key = words[next - lead].key;
        facts[next - lead] = {
            palette[std::min<std::size_t>(value_in(plasmids.read(key), key), palette.size() - 1)],
            chromosome_palette[screened ? value_in(chromosomes.read(key), key) : 0]};
    }
}

void add_facts(const PlasmidTable& table, std::span<const ProteinWord> words, WordFacts* HWY_RESTRICT facts) {
    const WordTable::Buckets<PlasmidBucket> added{&table.file, table.buckets};
    const auto palette = table.palette;
    for (std::size_t next = 0; next < words.size() + lead; ++next) {
        if (next < words.size()) __builtin_prefetch(added.bucket_of(words[next].key), 0, 0);
        if (next < lead) continue;
        const std::uint64_t key = words[next - lead].key;
        WordProfile& profile = facts[next - lead].plasmids;
        profile =
            profile + palette[std::min<std::size_t>(value_in(added.read(key), key), palette.size() - 1)];
    }
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(find_facts);
HWY_EXPORT(add_facts);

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

WordTable::WordTable(ModelFile plasmids, std::optional<ModelFile> chromosomes, std::optional<ModelFile> added)
    : plasmids_(std::move(plasmids)), chromosome_file_(std::move(chromosomes)), groups_(plasmids_.groups) {
    if (added) add_to(groups_, added_.emplace(std::move(*added)).groups);
    if (plasmids_.file.settings().contains("known_step"))
        known_step_ = static_cast<unsigned>(plasmids_.file.number("known_step", any_frame_word_step, 256));
    if (!chromosome_file_) return;
    chromosomes_ = buckets_of<ChromosomeBucket>(*chromosome_file_);
    chromosome_palette_ = palette_of(*chromosome_file_);
}

void WordTable::look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const {
    const Tables tables{{&plasmids_.file, plasmids_.buckets},
                        plasmids_.palette,
                        {chromosome_file_ ? &*chromosome_file_ : nullptr, chromosomes_},
                        chromosome_palette_};
    HWY_DYNAMIC_DISPATCH(find_facts)(tables, words, facts.data());
    if (added_) HWY_DYNAMIC_DISPATCH(add_facts)(*added_, words, facts.data());
}
}  // namespace plasmob
#endif
