#include "plasmob/evidence/homology.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "plasmob/base/array_sum.hpp"
#include "plasmob/base/scratch.hpp"
#include "plasmob/evidence/gene_tally.hpp"

namespace plasmob {
namespace {
constexpr auto& commonness_of_level = Homology::commonness_of_level;

constexpr std::size_t commonness_of(std::size_t count) {
    return commonness_of_level[count_level(count, commonness_of_level.size() - 1)];
}

/// Returns the sixteenths that it took.
unsigned take_sample(const Translation& translation, WordSampling sampling, std::vector<ProteinWord>& words) {
    words.clear();
    if (sampling == WordSampling::open_frames) {
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame)
            sample_words(translation, frame, translation.open_frames(frame), words);
        for (ProteinWord& word : words) word.in_gene = 1;
        return all_sixteenths;
    }
    const unsigned sixteenths = sixteenths_for(translation.sequence_length());
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame)
        sample_words(translation, frame, translation.coding_frames(frame), words, sixteenths);
    return sixteenths;
}

/// Drops the words that were seen lately, so that a tandem repeat does not pass for a great deal of evidence.
void drop_repeats(std::vector<ProteinWord>& words) {
    std::array<std::uint32_t, 1024> recent;
    const std::size_t slots = std::min(recent.size(), std::bit_ceil(8 * words.size()));
    std::fill_n(recent.begin(), slots, 0);
    std::erase_if(words, [&](const ProteinWord& word) {
        const auto mark = static_cast<std::uint32_t>(word.key >> 32);
        return std::exchange(recent[word.key & (slots - 1)], mark) == mark;
    });
}

/// Widens some words of one open frame to all of them.
Interval whole_run(std::span<const ProteinWord> words, Interval some) {
    const std::uint32_t run = words[some.begin].run;
    while (some.begin > 0 && words[some.begin - 1].run == run) --some.begin;
    while (some.end < words.size() && words[some.end].run == run) ++some.end;
    return some;
}

/// Makes what was counted word by word stand for a larger sample. What was counted gene by gene stays.
void scale_word_counts(Homology& homology, float factor) {
    const auto scale = [&](std::span<float> counts) {
        for (float& count : counts) count *= factor;
    };
    for (auto& sums : std::span(homology.sums).first(Homology::lone_common + 1)) scale(sums);
    for (auto& row : homology.words_by_holders) scale(row);
    scale(homology.origins.words_by_mass);
    scale(homology.origins.viral_words);
    using enum Homology::Tally;
    for (const auto tally :
         {sampled_words, distinct_words, gene_words, gene_words_found, lone_words_found, gene_mass_levels,
          chromosomal_gene_words, chromosomal_gene_words_found, chromosome_only_levels})
        homology.tallies[tally] *= factor;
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
    add_to(sums, other.sums);
    for (std::size_t c = 0; c < sharpest.size(); ++c) sharpest[c] = std::max(sharpest[c], other.sharpest[c]);
    add_to(tallies, other.tallies);
    add_to(words_by_holders, other.words_by_holders);
    add_to(frames_by_words, other.frames_by_words);
    origins.merge(other.origins);
    known_genes.append_range(other.known_genes);
}

Homology find_homology(const WordSource& source, const Translation& translation, WordSampling sampling,
                       FrameParts* unusual) {
    thread_local std::vector<ProteinWord> words;
    thread_local std::vector<WordFacts> facts_scratch;
    thread_local std::vector<WordProfile> profiles_scratch;
    thread_local std::vector<std::uint32_t> known_scratch;
    Homology homology;
    const unsigned sixteenths = take_sample(translation, sampling, words);
    homology.tallies[Homology::sampled_words] = static_cast<float>(words.size());
    drop_repeats(words);
    const std::span facts(room_in(facts_scratch, words.size()), words.size());
    source.look_up(words, facts);

    // Most open frames have a word or two and none that is known, so their ends could not be predicted. The
    // words that either table holds are picked out without a branch, and only they are gone through by frame.
    const std::span known_words(room_in(known_scratch, words.size()), words.size());
    const std::span profiles(room_in(profiles_scratch, words.size()), words.size());
    const unsigned known_ranks = 256 / source.known_step();
    std::size_t known = 0;
    std::uint32_t any_frame_words = 0;
    for (std::uint32_t i = 0; i < words.size(); ++i) {
        known_words[known] = i;
        known +=
            (facts[i].plasmids.bits | facts[i].others.chromosomes | facts[i].others.viruses) != 0 ? 1 : 0;
        any_frame_words += words[i].rank < known_ranks ? 1 : 0;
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
        std::size_t in_chromosomes_only = 0;
        std::size_t widespread = 0;
        for (; k < known && words[known_words[k]].run == run; ++k) {
            const WordProfile plasmids = facts[known_words[k]].plasmids;
            const unsigned chromosomes = facts[known_words[k]].others.chromosomes;
            const unsigned found = plasmids.bits != 0 ? 1 : 0;
            profiles[in_plasmids] = plasmids;
            in_plasmids += found;
            widespread += plasmids.group_level() / 3 + chromosomes > 0 ? 1 : 0;
            in_chromosomes_only += chromosomes > 0 ? 1 - found : 0;
            chromosome_only_levels += chromosomes * chromosomes * (1 - found);
            any_frame_found += words[known_words[k]].rank < known_ranks ? found : 0;
            ++by_holders[commonness_of_level[plasmids.group_level()]][commonness_of_level[chromosomes]];
        }
        ++homology.frames_by_words[commonness_of(in_plasmids)][commonness_of(in_chromosomes_only)];
        if (in_plasmids == 1) genes.add_lone_word(profiles[0]);
        if (k - first < 2) continue;
        const Interval frame = whole_run(words, {known_words[first], known_words[k - 1] + 1});
        const auto frame_words = static_cast<float>(frame.length());
        homology.origins.add_gene(slice(facts, frame));
        // The other frames of a known gene have an eighth of their words in the table.
        const auto are_many = [&](std::size_t some) {
            return some * all_sixteenths >= 5UZ * sixteenths && 5 * some >= frame.length();
        };
        if (are_many(k - first)) {
            const std::size_t own_frame = run % SixFrames::count;
            const Interval codons{words[known_words[first]].first,
                                  std::size_t{words[frame.end - 1].first} + word_length};
            homology.known_genes.push_back(translation.place_of(own_frame, codons));
            if (unusual != nullptr && (!are_many(widespread) || words[frame.begin].in_gene == 0)) {
                if (const auto open = translation.open_frame_at(own_frame, codons.begin))
                    (*unusual)[own_frame].push_back(*open);
            }
        }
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
    if (sixteenths < all_sixteenths)
        scale_word_counts(homology, static_cast<float>(all_sixteenths) / static_cast<float>(sixteenths));
    return homology;
}
}  // namespace plasmob
