#include "plasmob/train/training_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/iea/gene_finder.hpp"

namespace plasmob {
namespace {
/// The share of slots that there are words for. About 1 word in 20 then meets a full bucket.
constexpr double table_load = 0.88;

constexpr unsigned holder_bits = 17;
constexpr std::uint32_t any_frame_bit = 1U << holder_bits;
constexpr unsigned fingerprint_shift = holder_bits + 1;

std::uint32_t holder_of(std::uint32_t entry) {
    return entry & (any_frame_bit - 1);
}

/// Calls take(word) for the words of a sequence that the tables keep. Most words of the five frames that a
/// gene is not in would only repeat what its own frame says, and change with every silent mutation.
template <class Take>
void for_each_kept_word(const LabelledSequence& sequence, Take take) {
    const std::size_t length = sequence.bases.size();
    // For each base, a bit for each frame that has a gene over it.
    std::vector<std::uint8_t> gene_frames(length);
    const auto frame_bit = [](std::size_t codon_start, bool reverse) {
        return 1U << (codon_start % 3 + (reverse ? 3 : 0));
    };
    for (const FoundGene& gene : find_genes(sequence.bases)) {
        for (auto& frames : slice(std::span(gene_frames), gene.span))
            frames |= frame_bit(gene.span.begin, gene.reverse);
    }
    Translation translation;
    std::vector<ProteinWord> words;
    const std::size_t parts = Windows(length, Translation::longest_part).size();
    for (std::size_t part = 0; part < parts; ++part) {
        translation.assign(sequence.bases, false, {part, parts});
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
            words.clear();
            sample_words(translation, frame, words);
            for (const ProteinWord& word : words) {
                const std::size_t middle =
                    translation.place_of(frame, {word.first, std::size_t{word.first} + word_length}).begin +
                    3 * (word_length / 2);
                const unsigned genes = gene_frames[middle];
                const bool in_gene = (genes & frame_bit(middle, frame >= 3)) != 0;
                const unsigned other_step = genes == 0 ? other_word_step : any_frame_word_step;
                if (in_gene || (!sequence.chromosome && word.one_in(other_step))) take(word);
            }
        }
    }
}

/// Calls visit(entries) for each word of one bucket.
template <class Visit>
void for_each_word(std::span<const std::uint32_t> entries, Visit visit) {
    while (!entries.empty()) {
        const auto is_another = [&](std::uint32_t entry) {
            return (entry ^ entries[0]) >> fingerprint_shift != 0;
        };
        const std::size_t count = std::ranges::find_if(entries, is_another) - entries.begin();
        visit(entries.first(count));
        entries = entries.subspan(count);
    }
}

/// Rounds masses up to every second level, then every fourth, and so on.
WordProfile coarsened(WordProfile profile, unsigned times) {
    for (std::size_t c = 0; c < class_count; ++c) {
        if (profile.mass_level(c) != 0)
            profile.bits |= ((std::uint64_t{1} << std::min(times, 4U)) - 1) << 4 * c;
    }
    return profile;
}
}  // namespace

TrainingWords::TrainingWords(const LabelledSet& set, bool with_chromosomes, ThreadPool& pool)
    : groups_(groups_by_class(set)),
      plasmids_(collect<PlasmidBucket>(set, false, pool)),
      chromosomes_(with_chromosomes ? collect<ChromosomeBucket>(set, true, pool) : Postings{}) {
    for (Holder& holder : plasmids_.holders) {
        double length = 0;
        for (const auto* member : holder.members)
            length += static_cast<double>(member->bases.size()) / holder.members.size();
        const double mass = 2 * WordProfile::longest_holder /
                            std::clamp(length, WordProfile::shortest_holder, WordProfile::longest_holder);
        const auto families = holder.members[0]->families;
        for (std::size_t family = 0; family < family_count; ++family) {
            if (families[family]) holder.masses[family] = static_cast<float>(mass / families.count());
        }
        if (families.none()) holder.masses[non_mob] = static_cast<float>(mass);
    }
}

template <class Bucket>
TrainingWords::Postings TrainingWords::collect(const LabelledSet& set, bool chromosomes, ThreadPool& pool) {
    Postings postings;
    std::map<std::pair<std::uint32_t, unsigned long>, std::size_t> numbers;
    for (const LabelledSequence& sequence : set) {
        if (sequence.chromosome != chromosomes) continue;
        const auto [place, is_new] =
            numbers.try_emplace({sequence.group, sequence.families.to_ulong()}, numbers.size());
        if (is_new) postings.holders.push_back({sequence.group, {}});
        postings.holders[place->second].members.push_back(&sequence);
    }
    if (postings.holders.size() > any_frame_bit) {
        throw UserError(fmt::format("{} groups; the limit is {}", postings.holders.size(), any_frame_bit));
    }

    // A word is the high half of its key above its entry. Shards by the key's top byte sort apart.
    constexpr unsigned shard_shift = 56;
    std::vector<std::vector<std::uint64_t>> shards(256);
    std::mutex adding;
    Progress progress(chromosomes ? "chromosome words" : "plasmid words", postings.holders.size());
    pool.for_each(postings.holders.size(), [&](std::size_t holder) {
        std::vector<std::uint64_t> words;
        for (const auto* member : postings.holders[holder].members) {
            for_each_kept_word(*member, [&](const ProteinWord& word) {
                const std::uint64_t key = word.key;
                words.push_back(key >> 32 << 32 |
                                std::uint64_t{Bucket::fingerprint_of(key)} << fingerprint_shift |
                                (word.one_in(any_frame_word_step) ? any_frame_bit : 0) | holder);
            });
        }
        std::ranges::sort(words);
        words.erase(std::unique(words.begin(), words.end()), words.end());
        const std::lock_guard lock(adding);
        for (const std::uint64_t word : words) shards[word >> shard_shift].push_back(word);
        progress.advance(1);
    });
    pool.for_each(shards.size(), [&](std::size_t shard) { std::ranges::sort(shards[shard]); });

    std::size_t distinct = 0;
    std::size_t total = 0;
    for (const auto& shard : shards) {
        for (std::size_t i = 0; i < shard.size(); ++i)
            distinct += i == 0 || (shard[i] ^ shard[i - 1]) >> fingerprint_shift != 0 ? 1 : 0;
        total += shard.size();
    }
    log::detail(fmt::format("{} words in {} postings", distinct, total));
    const auto buckets = static_cast<std::size_t>(distinct / (table_load * Bucket().slots.size())) + 1;
    postings.bucket_starts.assign(buckets + 1, 0);
    postings.entries.reserve(total);
    for (auto& shard : shards) {
        for (const std::uint64_t word : std::exchange(shard, {})) {
            ++postings.bucket_starts[Bucket::index_of(word, buckets) + 1];
            postings.entries.push_back(static_cast<std::uint32_t>(word));
        }
    }
    std::partial_sum(postings.bucket_starts.begin(), postings.bucket_starts.end(),
                     postings.bucket_starts.begin());
    for (std::size_t i = 0; i < buckets; ++i) {
        std::ranges::sort(
            slice(std::span(postings.entries), {postings.bucket_starts[i], postings.bucket_starts[i + 1]}));
    }
    return postings;
}

template <class Bucket, class ValueOf>
std::vector<Bucket> TrainingWords::make_table(const Postings& postings, ValueOf value_of) {
    std::vector<Bucket> table(postings.buckets());
    std::vector<std::span<const std::uint32_t>> words;
    for (std::size_t i = 0; i < table.size(); ++i) {
        words.clear();
        for_each_word(
            slice(std::span(postings.entries), {postings.bucket_starts[i], postings.bucket_starts[i + 1]}),
            [&](auto entries) { words.push_back(entries); });
        // A full bucket keeps the words that `known` counts, and then those of most groups.
        auto& slots = table[i].slots;
        if (words.size() > slots.size()) {
            std::ranges::stable_sort(words, std::greater{}, [](auto entries) {
                return std::pair(entries.back() & any_frame_bit, entries.size());
            });
        }
        for (std::size_t slot = 0; slot < std::min(words.size(), slots.size()); ++slot) {
            slots[slot] = words[slot][0] >> fingerprint_shift << Bucket::value_bits | value_of(words[slot]);
        }
    }
    return table;
}

template <class Bucket, class Take>
void TrainingWords::find_postings(const Postings& postings, std::span<const ProteinWord> words, Take take) {
    const auto start_of = [&](std::size_t word) {
        const std::uint64_t key = words[std::min(word, words.size() - 1)].key;
        return &postings.bucket_starts[Bucket::index_of(key, postings.buckets())];
    };
    for (std::size_t i = 0; i < words.size(); ++i) {
        __builtin_prefetch(start_of(i + 16));
        const std::size_t* ahead = start_of(i + 8);
        for (std::size_t entry = ahead[0]; entry < ahead[1]; entry += 16)
            __builtin_prefetch(&postings.entries[entry]);

        const std::size_t* start = start_of(i);
        const auto entries = slice(std::span(postings.entries), {start[0], start[1]});
        const std::uint32_t fingerprint = Bucket::fingerprint_of(words[i].key);
        // Counting is quicker than searching, since it has no branch to mispredict.
        std::uint32_t before = 0;
        std::uint32_t matching = 0;
        for (const std::uint32_t entry : entries) {
            before += entry >> fingerprint_shift < fingerprint ? 1 : 0;
            matching += entry >> fingerprint_shift == fingerprint ? 1 : 0;
        }
        if (matching > 0) take(i, entries.subspan(before, matching));
    }
}

WordProfile TrainingWords::profile_of(std::span<const std::uint32_t> entries, std::uint32_t left_out) const {
    ClassScores masses{};
    std::size_t groups = 0;
    for (const std::uint32_t entry : entries) {
        const Holder& holder = plasmids_.holders[holder_of(entry)];
        if (holder.group == left_out) continue;
        for (std::size_t c = 0; c < class_count; ++c) masses[c] += holder.masses[c];
        ++groups;
    }
    WordProfile profile{std::uint64_t{count_level(groups, WordProfile::highest_level)} << 4 * class_count};
    for (std::size_t c = 0; c < class_count; ++c) {
        if (masses[c] == 0) continue;
        // The nearest power of two.
        const unsigned level = std::bit_width(static_cast<unsigned>(masses[c] * 0.707F));
        profile.bits |= std::uint64_t{std::clamp(level, 1U, WordProfile::highest_level)} << 4 * c;
    }
    return profile;
}

ModelWriter TrainingWords::plasmid_model() const {
    for (unsigned coarseness = 0;; ++coarseness) {
        std::vector<WordProfile> palette(1);
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        const auto table = make_table<PlasmidBucket>(plasmids_, [&](auto entries) {
            const WordProfile profile = coarsened(profile_of(entries, no_group), coarseness);
            const auto [place, is_new] = numbers.try_emplace(profile.bits, palette.size());
            if (is_new) palette.push_back(profile);
            return place->second;
        });
        log::detail(fmt::format("{} word profiles", palette.size()));
        if (palette.size() > PlasmidBucket::largest_value) continue;
        ModelWriter model("words");
        describe_words(model);
        model.add("groups", groups_);
        model.add("palette", palette);
        model.add("buckets", table);
        return model;
    }
}

ModelWriter TrainingWords::chromosome_model() const {
    ModelWriter model("chromosomes");
    describe_words(model);
    model.add("buckets", make_table<ChromosomeBucket>(chromosomes_, [](auto entries) {
                  return count_level(entries.size(), ChromosomeBucket::largest_value);
              }));
    return model;
}

void TrainingWords::Without::look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const {
    std::ranges::fill(facts, WordFacts{});
    find_postings<PlasmidBucket>(words_.plasmids_, words, [&](std::size_t i, auto entries) {
        facts[i].plasmids = words_.profile_of(entries, group_);
    });
    if (words_.chromosomes_.entries.empty()) return;
    find_postings<ChromosomeBucket>(words_.chromosomes_, words, [&](std::size_t i, auto entries) {
        const auto is_other = [&](std::uint32_t entry) {
            return words_.chromosomes_.holders[holder_of(entry)].group != group_;
        };
        facts[i].chromosomes =
            count_level(std::ranges::count_if(entries, is_other), ChromosomeBucket::largest_value);
    });
}
}  // namespace plasmob
