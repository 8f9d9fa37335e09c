#include "plasmob/evidence/homology.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "plasmob/base/scratch.hpp"
#include "plasmob/evidence/gene_tally.hpp"

namespace plasmob {
namespace {
constexpr auto& commonness_of_level = Homology::commonness_of_level;

constexpr std::size_t commonness_of(std::size_t count) {
    return commonness_of_level[count_level(count, commonness_of_level.size() - 1)];
}

template <std::size_t N>
void add(std::array<float, N>& sum, const std::array<float, N>& values) {
    for (std::size_t i = 0; i < N; ++i) sum[i] += values[i];
}

/// Drops the words that were seen lately, so that a tandem repeat does not pass for a great deal of evidence.
void drop_repeats(std::vector<ProteinWord>& words) {
    std::array<std::uint32_t, 1024> recent{};
    std::erase_if(words, [&](const ProteinWord& word) {
        const auto mark = static_cast<std::uint32_t>(word.key >> 32);
        return std::exchange(recent[word.key % recent.size()], mark) == mark;
    });
}

/// Widens some words of one open frame to all of them.
Interval whole_run(std::span<const ProteinWord> words, Interval some) {
    const std::uint32_t run = words[some.begin].run;
    while (some.begin > 0 && words[some.begin - 1].run == run) --some.begin;
    while (some.end < words.size() && words[some.end].run == run) ++some.end;
    return some;
}
}  // namespace

std::optional<float> Homology::known() const {
    if (tallies[any_frame_words] == 0) return std::nullopt;
    return tallies[any_frame_found] / tallies[any_frame_words];
}

bool Homology::beyond_chance() const {
    return tallies[gene_words_found] >= 3 + 0.005F * tallies[distinct_words];
}

void Homology::merge(const Homology& other) {
    for (std::size_t i = 0; i < sums.size(); ++i) add(sums[i], other.sums[i]);
    for (std::size_t c = 0; c < sharpest.size(); ++c) sharpest[c] = std::max(sharpest[c], other.sharpest[c]);
    add(tallies, other.tallies);
    for (std::size_t i = 0; i < commonness_bins; ++i) {
        add(words_by_holders[i], other.words_by_holders[i]);
        add(frames_by_words[i], other.frames_by_words[i]);
    }
}

Homology find_homology(const WordSource& source, const Translation& translation) {
    thread_local std::vector<ProteinWord> words;
    thread_local std::vector<WordFacts> facts_scratch;
    thread_local std::vector<WordProfile> profiles_scratch;
    thread_local std::vector<std::uint32_t> known_scratch;
    Homology homology;
    words.clear();
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) sample_words(translation, frame, words);
    homology.tallies[Homology::sampled_words] = static_cast<float>(words.size());
    drop_repeats(words);
    const std::span facts(room_in(facts_scratch, words.size()), words.size());
    source.look_up(words, facts);

    // Most open frames have a word or two and none that is known, so their ends could not be predicted. The
    // words that either table holds are picked out without a branch, and only they are gone through by frame.
    const std::span known_words(room_in(known_scratch, words.size()), words.size());
    const std::span profiles(room_in(profiles_scratch, words.size()), words.size());
    std::size_t known = 0;
    std::uint32_t any_frame_words = 0;
    for (std::uint32_t i = 0; i < words.size(); ++i) {
        known_words[known] = i;
        known += (facts[i].plasmids.bits | facts[i].chromosomes) != 0 ? 1 : 0;
        any_frame_words += words[i].one_in(any_frame_word_step) ? 1 : 0;
    }

    GeneTally genes(homology, source.groups());
    auto& tallies = homology.tallies;
    std::array<std::array<std::uint32_t, Homology::commonness_bins>, Homology::commonness_bins> by_holders{};
    by_holders[0][0] = words.size() - known;
    std::uint32_t any_frame_found = 0;
    std::uint32_t chromosome_only_levels = 0;
    for (std::size_t first = 0, k = 0; first < known; first = k) {
        const std::uint32_t run = words[known_words[first]].run;
        std::size_t in_plasmids = 0;
        for (; k < known && words[known_words[k]].run == run; ++k) {
            const auto [plasmids, chromosomes] = facts[known_words[k]];
            const unsigned found = plasmids.bits != 0 ? 1 : 0;
            profiles[in_plasmids] = plasmids;
            in_plasmids += found;
            chromosome_only_levels += chromosomes * chromosomes * (1 - found);
            any_frame_found += words[known_words[k]].one_in(any_frame_word_step) ? found : 0;
            ++by_holders[commonness_of_level[plasmids.group_level()]][commonness_of_level[chromosomes]];
        }
        const std::size_t in_chromosomes_only = k - first - in_plasmids;
        ++homology.frames_by_words[commonness_of(in_plasmids)][commonness_of(in_chromosomes_only)];
        if (in_plasmids == 1) genes.add_lone_word(profiles[0]);
        if (in_plasmids < 2 && in_chromosomes_only < 2) continue;
        const auto frame_words =
            static_cast<float>(whole_run(words, {known_words[first], known_words[k - 1] + 1}).length());
        if (in_plasmids >= 2) {
            genes.add_gene(profiles.first(in_plasmids));
            tallies[Homology::gene_words] += frame_words;
        }
        if (in_chromosomes_only < 2) continue;
        tallies[Homology::chromosomal_gene_words] += frame_words;
        tallies[Homology::chromosomal_gene_words_found] += static_cast<float>(in_chromosomes_only);
    }
    for (std::size_t i = 0; i < by_holders.size(); ++i)
        std::ranges::copy(by_holders[i], homology.words_by_holders[i].begin());
    tallies[Homology::distinct_words] = static_cast<float>(words.size());
    tallies[Homology::any_frame_words] = static_cast<float>(any_frame_words);
    tallies[Homology::any_frame_found] = static_cast<float>(any_frame_found);
    tallies[Homology::chromosome_only_levels] = static_cast<float>(chromosome_only_levels);
    return homology;
}
}  // namespace plasmob
