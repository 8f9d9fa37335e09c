#include "plasmob/evidence/origin_tally.hpp"

#include <algorithm>
#include <cmath>

#include "plasmob/base/array_sum.hpp"

namespace plasmob {
namespace {
/// The words of one gene that one kind of genome holds.
struct Found {
    unsigned words = 0;
    /// The sum of their count_levels.
    unsigned levels = 0;

    void add(unsigned level) {
        words += level > 0 ? 1 : 0;
        levels += level;
    }
    [[nodiscard]] std::size_t likeness(std::size_t all_words) const {
        return words < 2 ? 0 : words * 8 < all_words ? 1 : words * 5 < all_words * 2 ? 2 : 3;
    }
};

/// In doublings of the one's levels over the other's, about the middle bin.
std::size_t leaning(Found from, Found to) {
    constexpr int middle = OriginTally::leanings / 2;
    const float ratio = (static_cast<float>(to.levels) + 2) / (static_cast<float>(from.levels) + 2);
    return std::clamp<long>(std::lrint(std::log2(ratio) * 0.8F), -middle, middle) + middle;
}

std::size_t mass_bin(WordProfile profile) {
    unsigned level = 0;
    for (std::size_t c = 0; c < class_count; ++c) level = std::max(level, profile.mass_level(c));
    return std::min((std::max(level, 1U) - 1) / 2, 3U);
}
}  // namespace

void OriginTally::add_gene(std::span<const WordFacts> words) {
    Found plasmids;
    Found chromosomes;
    Found viruses;
    for (const auto& [profile, others] : words) {
        plasmids.add(profile.group_level());
        chromosomes.add(others.chromosomes);
        viruses.add(others.viruses);
        if (profile.bits != 0) ++words_by_mass[2 * mass_bin(profile) + (others.chromosomes > 0 ? 1 : 0)];
        if (others.viruses > 0) ++viral_words[others.chromosomes > 0 ? 2 : others.viruses > 1 ? 1 : 0];
    }
    const std::size_t all = words.size();
    words_by_likeness[(plasmids.likeness(all) * likenesses + chromosomes.likeness(all)) * likenesses +
                      viruses.likeness(all)] += static_cast<float>(all);
    ++genes_by_leaning[leaning(chromosomes, plasmids)];
    ++genes_by_leaning[leanings + leaning(chromosomes, viruses)];
    ++genes_by_leaning[2 * leanings + leaning(plasmids, viruses)];
}

void OriginTally::merge(const OriginTally& other) {
    add_to(words_by_likeness, other.words_by_likeness);
    add_to(genes_by_leaning, other.genes_by_leaning);
    add_to(words_by_mass, other.words_by_mass);
    add_to(viral_words, other.viral_words);
}
}  // namespace plasmob
