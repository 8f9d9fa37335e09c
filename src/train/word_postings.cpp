#include "plasmob/train/word_postings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/train/kept_words.hpp"

namespace plasmob {
namespace {
/// The share of slots that there are words for. About 1 word in 20 then meets a full bucket.
constexpr double table_load = 0.88;

/// Eukaryotes are too few to be known by their genes.
std::vector<WordHolder> holders_of(const LabelledSet& set, bool plasmids) {
    std::vector<WordHolder> holders;
    std::map<std::pair<std::uint32_t, unsigned long>, std::size_t> numbers;
    for (const LabelledSequence& sequence : set) {
        if (sequence.is_plasmid() != plasmids || sequence.origin == Origin::eukaryote) continue;
        const auto [place, is_new] =
            numbers.try_emplace({sequence.group, sequence.families.to_ulong()}, numbers.size());
        if (is_new) holders.push_back({sequence.group, {}});
        holders[place->second].members.push_back(&sequence);
    }
    if (constexpr std::size_t most = 1U << Posting::holder_bits; holders.size() > most)
        throw UserError(fmt::format("{} groups; the limit is {}", holders.size(), most));
    return holders;
}
}  // namespace

template <class Bucket>
WordPostings<Bucket>::WordPostings(const LabelledSet& set, std::size_t most_buckets, ThreadPool& pool) {
    constexpr bool plasmids = std::is_same_v<Bucket, PlasmidBucket>;
    holders_ = holders_of(set, plasmids);

    // A word is the high half of its key above its posting. Shards by the key's top byte sort apart.
    constexpr unsigned shard_shift = 56;
    std::vector<std::vector<std::uint64_t>> shards(256);
    std::mutex adding;
    Progress progress(plasmids ? "plasmid words" : "other words", holders_.size());
    pool.for_each(holders_.size(), [&](std::size_t holder) {
        std::vector<std::uint64_t> words;
        for (const auto* member : holders_[holder].members) {
            for (const ProteinWord& word : kept_words(member->bases, plasmids)) {
                const Posting posting(Bucket::fingerprint_of(word.key), word.one_in(known_word_step), holder);
                words.push_back(word.key >> 32 << 32 | posting.bits());
            }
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
            distinct += i == 0 || (shard[i] ^ shard[i - 1]) >> (Posting::holder_bits + 1) != 0 ? 1 : 0;
        total += shard.size();
    }
    const std::size_t slots = Bucket().slots.size();
    const auto count = std::min(most_buckets, static_cast<std::size_t>(distinct / (table_load * slots)) + 1);
    log::detail(fmt::format("{} words in {} postings, for {} slots", distinct, total, count * slots));
    bucket_starts_.assign(count + 1, 0);
    postings_.reserve(total);
    for (auto& shard : shards) {
        for (const std::uint64_t word : std::exchange(shard, {})) {
            ++bucket_starts_[Bucket::index_of(word, count) + 1];
            postings_.emplace_back(static_cast<std::uint32_t>(word));
        }
    }
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    for (std::size_t i = 0; i < count; ++i) {
        std::sort(postings_.begin() + bucket_starts_[i], postings_.begin() + bucket_starts_[i + 1],
                  [](Posting left, Posting right) { return left.bits() < right.bits(); });
    }
}

template <class Bucket>
void WordPostings<Bucket>::list_words(std::size_t bucket, std::vector<Word>& words) const {
    words.clear();
    for (Word rest = in_bucket(bucket); !rest.empty(); rest = rest.subspan(words.back().size())) {
        const auto is_another = [&](Posting posting) {
            return posting.fingerprint() != rest[0].fingerprint();
        };
        words.emplace_back(rest.begin(), std::ranges::find_if(rest, is_another));
    }
}

template <class Bucket>
void WordPostings<Bucket>::find(std::span<const ProteinWord> words, std::vector<Word>& found) const {
    const auto bucket_of = [&](std::size_t word) {
        return Bucket::index_of(words[std::min(word, words.size() - 1)].key, buckets());
    };
    found.resize(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        __builtin_prefetch(&bucket_starts_[bucket_of(i + 16)]);
        const Word ahead = in_bucket(bucket_of(i + 8));
        for (std::size_t posting = 0; posting < ahead.size(); posting += 16)
            __builtin_prefetch(&ahead[posting]);

        const Word postings = in_bucket(bucket_of(i));
        const std::uint32_t fingerprint = Bucket::fingerprint_of(words[i].key);
        // Counting is quicker than searching, since it has no branch to mispredict.
        std::uint32_t before = 0;
        std::uint32_t matching = 0;
        for (const Posting posting : postings) {
            before += posting.fingerprint() < fingerprint ? 1 : 0;
            matching += posting.fingerprint() == fingerprint ? 1 : 0;
        }
        found[i] = postings.subspan(before, matching);
    }
}

template class WordPostings<PlasmidBucket>;
template class WordPostings<ChromosomeBucket>;
}  // namespace plasmob
