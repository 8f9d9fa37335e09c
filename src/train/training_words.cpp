#include "plasmob/train/training_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "plasmob/base/log.hpp"
#include "plasmob/base/random.hpp"
#include "plasmob/train/word_profiles.hpp"

namespace plasmob {
namespace {
/// Three bits must do for each word. Common chromosomal words are housekeeping genes, wherever else they are.
constexpr ChromosomePalette other_palette = {
    {{0, 0}, {1, 0}, {2, 0}, {4, 0}, {6, 0}, {0, 1}, {0, 3}, {1, 2}}};
unsigned other_value(unsigned chromosomes, unsigned viruses) {
    if (viruses > 0 && chromosomes <= 8 * viruses) return chromosomes > 0 ? 7 : viruses > 1 ? 6 : 5;
    return chromosomes <= 2 ? chromosomes : chromosomes <= 12 ? 3 : 4;
}

/// A word's weight is its mass to this power: one of a megaplasmid is seldom met, but is then all there is.
constexpr float mass_power = 0.75F;
/// Viruses have few genes that are common, so each of their words counts for more.
constexpr float virus_weight = 1.5F;

/// A word of twice the weight is twice as likely to clear any bar.
float draw_priority(float weight, Posting word) {
    return weight / static_cast<float>((scramble(word.fingerprint() + 1) >> 40) + 1);
}

template <class Bucket, class Rate>
std::vector<float> find_bars(const WordPostings<Bucket>& postings, Rate rate) {
    constexpr std::size_t slots = Bucket().slots.size();
    std::vector<float> bars(postings.buckets());
    std::vector<typename WordPostings<Bucket>::Word> words;
    std::vector<float> priorities;
    for (std::size_t bucket = 0; bucket < bars.size(); ++bucket) {
        postings.list_words(bucket, words);
        if (words.size() <= slots) continue;
        priorities.clear();
        for (const auto word : words) priorities.push_back(rate(word).second);
        std::ranges::nth_element(priorities, priorities.begin() + slots, std::greater{});
        bars[bucket] = priorities[slots];
    }
    return bars;
}

template <class Bucket, class Rate, class NumberOf>
std::vector<Bucket> make_table(const WordPostings<Bucket>& postings, std::span<const float> bars, Rate rate,
                               NumberOf number_of) {
    std::vector<Bucket> table(postings.buckets());
    std::vector<typename WordPostings<Bucket>::Word> words;
    for (std::size_t bucket = 0; bucket < table.size(); ++bucket) {
        postings.list_words(bucket, words);
        auto slot = table[bucket].slots.begin();
        for (const auto word : words) {
            const auto [value, priority] = rate(word);
            if (priority > bars[bucket])
                *slot++ = word[0].fingerprint() << Bucket::value_bits | number_of(value);
        }
    }
    return table;
}

/// Calls take(number, value) for each of `words` that the table would hold.
template <class Bucket, class Rate, class Take>
void find_kept(const WordPostings<Bucket>& postings, std::span<const float> bars,
               std::span<const ProteinWord> words, Rate rate, Take take) {
    thread_local std::vector<typename WordPostings<Bucket>::Word> found;
    postings.find(words, found);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (found[i].empty()) continue;
        const auto [value, priority] = rate(found[i]);
        if (priority > bars[Bucket::index_of(words[i].key, bars.size())]) take(i, value);
    }
}

ClassScores masses_of(const WordHolder& holder) {
    double length = 0;
    for (const auto* member : holder.members)
        length += static_cast<double>(member->bases.size()) / holder.members.size();
    return word_masses(length, holder.members[0]->families);
}
}  // namespace

PlasmidWords::PlasmidWords(const LabelledSet& set, std::size_t most_buckets, ThreadPool& pool)
    : groups_(groups_by_class(set)), postings_(set, most_buckets, pool) {
    for (const WordHolder& holder : postings_.holders()) masses_.push_back(masses_of(holder));
    bars_ = find_bars(postings_, [&](Word word) { return value_and_priority(word, no_group); });
}

std::pair<WordProfile, float> PlasmidWords::value_and_priority(Word word, std::uint32_t left_out) const {
    ClassScores masses{};
    std::size_t groups = 0;
    for (const Posting posting : word) {
        if (postings_.holders()[posting.holder()].group == left_out) continue;
        for (std::size_t c = 0; c < class_count; ++c) masses[c] += masses_[posting.holder()][c];
        ++groups;
    }
    // The words that `known` counts go before all others.
    const float standing = word.back().measures_known() ? 1e12F : 1;
    const float mass = std::accumulate(masses.begin(), masses.end(), 0.0F);
    return {profile_of(masses, groups), draw_priority(standing * std::pow(mass, mass_power), word[0])};
}

ModelWriter PlasmidWords::model() const {
    for (unsigned coarseness = 0;; ++coarseness) {
        std::vector<WordProfile> palette(1);
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        const auto rate = [&](Word word) { return value_and_priority(word, no_group); };
        const auto table = make_table(postings_, bars_, rate, [&](WordProfile exact) {
            const WordProfile profile = coarsened(exact, coarseness);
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

void PlasmidWords::look_up(std::span<const ProteinWord> words, std::uint32_t left_out,
                           std::span<WordFacts> facts) const {
    find_kept(
        postings_, bars_, words, [&](Word word) { return value_and_priority(word, left_out); },
        [&](std::size_t i, WordProfile profile) { facts[i].plasmids = profile; });
}

OtherWords::OtherWords(const LabelledSet& set, std::size_t most_buckets, ThreadPool& pool)
    : postings_(set, most_buckets, pool) {
    for (const WordHolder& holder : postings_.holders())
        is_virus_.push_back(holder.members[0]->origin == Origin::virus);
    bars_ = find_bars(postings_, [&](Word word) { return value_and_priority(word, no_group); });
}

std::pair<unsigned, float> OtherWords::value_and_priority(Word word, std::uint32_t left_out) const {
    unsigned chromosomes = 0;
    unsigned viruses = 0;
    for (const Posting posting : word) {
        if (postings_.holders()[posting.holder()].group == left_out) continue;
        ++(is_virus_[posting.holder()] ? viruses : chromosomes);
    }
    const float holders = static_cast<float>(chromosomes) + virus_weight * static_cast<float>(viruses);
    return {other_value(chromosomes, viruses), draw_priority(holders * holders, word[0])};
}

ModelWriter OtherWords::model() const {
    ModelWriter model("chromosomes");
    describe_words(model);
    model.add("palette", other_palette);
    const auto rate = [&](Word word) { return value_and_priority(word, no_group); };
    model.add("buckets", make_table(postings_, bars_, rate, std::identity()));
    return model;
}

void OtherWords::look_up(std::span<const ProteinWord> words, std::uint32_t left_out,
                         std::span<WordFacts> facts) const {
    find_kept(
        postings_, bars_, words, [&](Word word) { return value_and_priority(word, left_out); },
        [&](std::size_t i, unsigned value) { facts[i].others = other_palette[value]; });
}

void WordsWithout::look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const {
    std::ranges::fill(facts, WordFacts{});
    plasmids_.look_up(words, group_, facts);
    if (others_ != nullptr) others_->look_up(words, group_, facts);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i].in_gene == 0) facts[i].others = {};
    }
}
}  // namespace plasmob
