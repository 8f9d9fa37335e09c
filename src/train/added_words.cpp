#include "plasmob/train/added_words.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "plasmob/base/array_sum.hpp"
#include "plasmob/evidence/references.hpp"
#include "plasmob/train/word_profiles.hpp"

namespace plasmob {
namespace {
/// The share of slots that there are words for. About 1 word in 50 then meets a full bucket.
constexpr double table_load = 0.75;
constexpr unsigned shard_bits = 8;
constexpr std::uint64_t holder_mask = AddedWords::most_plasmids - 1;
constexpr std::uint64_t value_mask = PlasmidBucket::largest_value;
static_assert(value_mask << shard_bits == (holder_mask & ~std::uint64_t{255}));

/// The high half of a word's key, above its slot. Entries sort in the order of the table.
using Entry = std::uint64_t;
using Shards = std::vector<std::vector<Entry>>;

std::size_t shard_of(std::uint64_t key) {
    return key >> (64 - shard_bits);
}

/// glibc would keep the pages of freed shards, and the table is too large to be put in them.
void return_freed_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// Numbers profiles as they come. The common ones come early, so only rare ones meet a palette that is nearly
/// full, and are coarsened.
class Palette {
public:
    /// 0 when there is no room.
    std::uint32_t number_of(WordProfile exact) {
        for (unsigned coarseness = 0; coarseness <= 4; ++coarseness) {
            const WordProfile profile = coarsened(exact, coarseness);
            if (const auto found = numbers_.find(profile.bits); found != numbers_.end()) return found->second;
            if (profiles_.size() >= value_mask - (value_mask >> (coarseness + 2))) continue;
            profiles_.push_back(profile);
            return numbers_[profile.bits] = profiles_.size() - 1;
        }
        return 0;
    }
    [[nodiscard]] const std::vector<WordProfile>& profiles() const { return profiles_; }

private:
    std::vector<WordProfile> profiles_ = std::vector<WordProfile>(1);
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

/// Hashes are spread evenly, so one pass by their top bits leaves few to compare.
void sort_hashes(std::vector<std::uint64_t>& hashes) {
    const unsigned bits = std::bit_width(hashes.size() / 4 | 1);
    std::vector<std::size_t> ends((std::size_t{1} << bits) + 1);
    for (const std::uint64_t hash : hashes) ++ends[(hash >> (64 - bits)) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint64_t> sorted(hashes.size());
    for (const std::uint64_t hash : hashes) sorted[ends[hash >> (64 - bits)]++] = hash;
    for (std::size_t begin = 0; const std::size_t end : ends)
        std::ranges::sort(slice(std::span(sorted), {std::exchange(begin, end), end}));
    hashes = std::move(sorted);
}

/// Sorted within each shard.
Shards entries_of(const PlasmidTable& table) {
    const ModelFile& file = table.file;
    file.check_all();
    Shards shards(1U << shard_bits);
    const auto put = [&](Entry entry) {
        file.require((entry & value_mask) < table.palette.size(), "a word without a profile");
        shards[shard_of(entry)].push_back(entry);
    };
    auto keys = file.array<std::uint32_t>("keys");
    auto spare = file.array<Entry>("spare");
    for (const PlasmidBucket& bucket : table.buckets) {
        for (const std::uint32_t slot : bucket.slots) {
            if (slot == 0) break;
            file.require(!keys.empty(), "a word without a key");
            const Entry entry = Entry{keys[0]} << 32 | slot;
            keys = keys.subspan(1);
            for (; !spare.empty() && spare[0] < entry; spare = spare.subspan(1)) put(spare[0]);
            put(entry);
        }
    }
    std::ranges::for_each(spare, put);
    for (const auto& shard : shards) file.require(std::ranges::is_sorted(shard), "words out of order");
    return shards;
}

/// One entry for each word of a shard, from its sorted postings and the earlier table's entries.
std::vector<Entry> merge_shard(std::size_t shard, std::span<const std::uint64_t> postings,
                               std::span<const ClassScores> masses, std::span<const Entry> earlier,
                               std::span<const WordProfile> earlier_palette, Palette& palette) {
    const auto word_in = [&](std::uint64_t posting) {
        return Entry{shard} << (64 - shard_bits) | (posting & ~holder_mask) >> shard_bits;
    };
    std::vector<Entry> entries;
    entries.reserve(postings.size() + earlier.size());
    while (!postings.empty() || !earlier.empty()) {
        const Entry word = std::min(postings.empty() ? UINT64_MAX : word_in(postings[0]),
                                    earlier.empty() ? UINT64_MAX : earlier[0] & ~value_mask);
        ClassScores sum{};
        std::size_t groups = 0;
        for (; groups < postings.size() && word_in(postings[groups]) == word; ++groups)
            add_to(sum, masses[postings[groups] & holder_mask]);
        postings = postings.subspan(groups);
        WordProfile profile = profile_of(sum, groups);
        if (!earlier.empty() && (earlier[0] & ~value_mask) == word) {
            profile = profile + earlier_palette[earlier[0] & value_mask];
            earlier = earlier.subspan(1);
        }
        if (const std::uint32_t number = palette.number_of(profile)) entries.push_back(word | number);
    }
    return entries;
}

void add_table(Shards shards, ModelWriter& model) {
    constexpr std::size_t slots = PlasmidBucket().slots.size();
    std::size_t words = 0;
    for (const auto& shard : shards) words += shard.size();
    model.set("distinct_words", std::to_string(words));
    std::vector<PlasmidBucket> table;
    const auto buckets = static_cast<std::size_t>(static_cast<double>(words) / (table_load * slots)) + 1;
    std::vector<std::uint32_t> keys;
    std::vector<Entry> spare;
    // The table grows only as the shards are freed.
    table.reserve(buckets);
    keys.reserve(words);
    std::size_t filled = 0;
    for (auto& shard : shards) {
        for (const Entry entry : std::exchange(shard, {})) {
            for (; table.size() <= PlasmidBucket::index_of(entry, buckets); filled = 0) table.emplace_back();
            if (filled == slots) {
                spare.push_back(entry);
                continue;
            }
            table.back().slots[filled++] = static_cast<std::uint32_t>(entry);
            keys.push_back(entry >> 32);
        }
        return_freed_memory();
    }
    table.resize(buckets);
    model.add("spare", spare);
    model.add("keys", std::exchange(keys, {}));
    model.add("buckets", table);
}
}  // namespace

void AddedWords::add(std::uint32_t plasmid, std::span<const ProteinWord> words) {
    for (const ProteinWord& word : words) {
        const Entry entry = word.key >> 32 << 32 | PlasmidBucket::fingerprint_of(word.key)
                                                       << PlasmidBucket::value_bits;
        shards_[shard_of(entry)].push_back(entry << shard_bits | plasmid);
    }
}

ModelWriter AddedWords::take_model(const Holders& holders, const std::optional<ModelFile>& earlier,
                                   ThreadPool& pool) {
    pool.for_each(shards_.size(), [&](std::size_t shard) {
        auto& postings = shards_[shard];
        for (auto& posting : postings)
            posting = (posting & ~holder_mask) | holders.of_plasmid[posting & holder_mask];
        sort_hashes(postings);
        postings.erase(std::unique(postings.begin(), postings.end()), postings.end());
    });

    ClassScores groups = holders.groups;
    Shards entries(shards_.size());
    std::span<const WordProfile> earlier_palette;
    if (earlier) {
        const PlasmidTable table(*earlier);
        add_to(groups, table.groups);
        entries = entries_of(table);
        earlier_palette = table.palette;
    }
    Palette palette;
    for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
        entries[shard] = merge_shard(shard, std::exchange(shards_[shard], {}), holders.masses, entries[shard],
                                     earlier_palette, palette);
        return_freed_memory();
    }

    ModelWriter model(added_words_kind);
    describe_words(model);
    model.add("groups", groups);
    model.add("palette", palette.profiles());
    add_table(std::move(entries), model);
    return model;
}
}  // namespace plasmob
