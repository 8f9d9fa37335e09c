#include "plasmob/evidence/homology.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace plasmob {
namespace {
using ByClass = Homology::ByClass;

/// None, 1, 2 to 4, 5 to 16, or more groups.
constexpr std::array<std::uint8_t, 16> commonness_of_level = {0, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4};

constexpr std::size_t commonness_of(std::size_t count) {
    return commonness_of_level[count_level(count, commonness_of_level.size() - 1)];
}

/// The masses of two classes from one byte of a profile.
constexpr auto masses_of_byte = [] {
    std::array<std::array<float, 2>, 256> masses{};
    for (unsigned byte = 0; byte < masses.size(); ++byte) {
        masses[byte] = {static_cast<float>(1U << byte % 16 & ~1U), static_cast<float>(1U << byte / 16 & ~1U)};
    }
    return masses;
}();

template <std::size_t N>
void add(std::array<float, N>& sum, const std::array<float, N>& values, float weight = 1) {
    for (std::size_t i = 0; i < N; ++i) sum[i] += weight * values[i];
}

float total_of(const ByClass& values) {
    std::array<float, 4> lanes{};
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = values[i] + values[i + 4] + values[i + 8];
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/// Tallies the words of one open frame after another.
class GeneTally {
public:
    GeneTally(Homology& homology, const ClassScores& groups) : homology_(homology) {
        for (std::size_t c = 0; c < class_count; ++c) equalising_[c] = 1 / std::max(groups[c], 1.0F);
    }

    /// `found` are those of an open frame's `words` words that plasmids hold.
    void add_gene(std::span<const WordProfile> found, std::size_t words) {
        if (found.size() == 1) {
            const ByClass likelihoods = equalised(masses_of(found[0]));
            const auto sum = found[0].group_level() <= 2 ? Homology::lone_rare : Homology::lone_common;
            add(homology_.sums[sum], likelihoods, 1 / std::max(total_of(likelihoods), tiny));
            ++homology_.tallies[Homology::lone_words_found];
            return;
        }
        ByClass shares{};
        ByClass natural{};
        ByClass rare{};
        float mass_levels = 0;
        for (const WordProfile profile : found) {
            const ByClass masses = masses_of(profile);
            const ByClass likelihoods = equalised(masses);
            const float mass = std::max(total_of(masses), 1.0F);
            const float to_share = 1 / std::max(total_of(likelihoods), tiny);
            const unsigned level = std::max(profile.group_level(), 1U);
            add(shares, likelihoods, to_share);
            add(natural, masses, 1 / mass);
            add(rare, likelihoods, to_share / static_cast<float>(1U << level));
            add(homology_.sums[Homology::in_one_group + commonness_of_level[level] - 1], likelihoods,
                to_share);
            for (std::size_t c = 0; c < masses.size(); ++c)
                homology_.sums[Homology::held][c] += masses[c] > 0 ? 1 : 0;
            mass_levels +=
                static_cast<float>(std::bit_width(static_cast<unsigned>(mass))) - static_cast<float>(level);
        }

        const auto count = static_cast<float>(found.size());
        const float weight = std::min(1.0F, std::log2(count) / 3);
        const float to_rare_share = 1 / std::max(total_of(rare), tiny);
        auto& sums = homology_.sums;
        add(sums[Homology::natural_share], natural);
        add(sums[Homology::gene_share], shares, weight / count);
        add(sums[Homology::gene_natural_share], natural, weight / count);
        add(sums[Homology::gene_rare_share], rare, weight * to_rare_share);
        for (std::size_t c = 0; c < class_count; ++c) {
            if (shares[c] == 0) continue;
            // The floor is the chance that a gene turns up in a class that it has not been seen in.
            constexpr float floor = 0.01F;
            sums[Homology::gene_log_share][c] += weight * std::log(1 + shares[c] / count / floor);
            sums[Homology::gene_log_rare_share][c] += weight * std::log(1 + rare[c] * to_rare_share / floor);
            homology_.sharpest[c] = std::max(homology_.sharpest[c], weight * shares[c] / count);
        }
        auto& tallies = homology_.tallies;
        tallies[Homology::gene_words] += static_cast<float>(words);
        tallies[Homology::gene_words_found] += count;
        tallies[Homology::genes_found] += weight;
        tallies[Homology::gene_mass_levels] += mass_levels;
    }

private:
    static constexpr float tiny = 1e-12F;

    static ByClass masses_of(WordProfile profile) {
        const std::uint64_t levels = profile.bits & ((std::uint64_t{1} << 4 * class_count) - 1);
        ByClass masses;
        for (std::size_t c = 0; c < masses.size(); c += 2)
            std::ranges::copy(masses_of_byte[levels >> 4 * c & 255], &masses[c]);
        return masses;
    }

    [[nodiscard]] ByClass equalised(ByClass masses) const {
        for (std::size_t c = 0; c < masses.size(); ++c) masses[c] *= equalising_[c];
        return masses;
    }

    Homology& homology_;
    ByClass equalising_{};
};

/// Drops the words that were seen lately, so that a tandem repeat does not pass for a great deal of evidence.
void drop_repeats(std::vector<ProteinWord>& words) {
    std::array<std::uint32_t, 1024> recent{};
    std::erase_if(words, [&](const ProteinWord& word) {
        const auto mark = static_cast<std::uint32_t>(word.key >> 32);
        return std::exchange(recent[word.key % recent.size()], mark) == mark;
    });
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
    thread_local std::vector<WordFacts> facts;
    thread_local std::vector<WordProfile> profiles;
    Homology homology;
    words.clear();
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) sample_words(translation, frame, words);
    homology.tallies[Homology::sampled_words] = static_cast<float>(words.size());
    drop_repeats(words);
    facts.resize(words.size());
    profiles.resize(words.size());
    source.look_up(words, facts);

    GeneTally genes(homology, source.groups());
    auto& tallies = homology.tallies;
    std::array<std::array<std::uint32_t, Homology::commonness_bins>, Homology::commonness_bins> by_holders{};
    std::array<std::uint32_t, 2> any_frame{};
    std::uint32_t chromosome_only_levels = 0;
    for (std::size_t first = 0, i = 0; first < words.size(); first = i) {
        std::size_t in_plasmids = 0;
        std::size_t in_chromosomes_only = 0;
        for (; i < words.size() && words[i].run == words[first].run; ++i) {
            const auto [plasmids, chromosomes] = facts[i];
            const unsigned found = plasmids.bits != 0 ? 1 : 0;
            profiles[in_plasmids] = plasmids;
            in_plasmids += found;
            in_chromosomes_only += std::min(chromosomes, 1 - found);
            chromosome_only_levels += chromosomes * chromosomes * (1 - found);
            any_frame[found] += words[i].one_in(any_frame_word_step) ? 1 : 0;
            ++by_holders[commonness_of_level[plasmids.group_level()]][commonness_of_level[chromosomes]];
        }
        if (in_plasmids + in_chromosomes_only == 0) continue;
        if (in_plasmids > 0) genes.add_gene(std::span(profiles).first(in_plasmids), i - first);
        ++homology.frames_by_words[commonness_of(in_plasmids)][commonness_of(in_chromosomes_only)];
        if (in_chromosomes_only < 2) continue;
        tallies[Homology::chromosomal_gene_words] += static_cast<float>(i - first);
        tallies[Homology::chromosomal_gene_words_found] += static_cast<float>(in_chromosomes_only);
    }
    for (std::size_t i = 0; i < by_holders.size(); ++i)
        std::ranges::copy(by_holders[i], homology.words_by_holders[i].begin());
    tallies[Homology::distinct_words] = static_cast<float>(words.size());
    tallies[Homology::any_frame_words] = static_cast<float>(any_frame[0] + any_frame[1]);
    tallies[Homology::any_frame_found] = static_cast<float>(any_frame[1]);
    tallies[Homology::chromosome_only_levels] = static_cast<float>(chromosome_only_levels);
    return homology;
}
}  // namespace plasmob
