#include "plasmob/evidence/origin_tally.hpp"

#include <algorithm>
#include <cmath>

#include "plasmob/base/array_sum.hpp"

namespace plasmob {
namespace {
/// The bin for the ratio of two sums of count_levels.
std::size_t leaning(unsigned from, unsigned to) {
    constexpr int middle = OriginTally::leanings / 2;
    const float ratio = (static_cast<float>(to) + 2) / (static_cast<float>(from) + 2);
    return std::clamp<long>(std::lrint(std::log2(ratio) * 0.8F), -middle, middle) + middle;
}

std::size_t mass_bin(WordProfile profile) {
    unsigned level = 0;
    for (std::size_t c = 0; c < class_count; ++c) level = std::max(level, profile.mass_level(c));
    return std::min((std::max(level, 1U) - 1) / 2, 3U);
}
}  // namespace

void OriginTally::add_gene(std::span<const WordFacts> words) {
    unsigned plasmids = 0;
    unsigned chromosomes = 0;
    unsigned viruses = 0;
    for (const auto& [profile, others] : words) {
        plasmids += profile.group_level();
        chromosomes += others.chromosomes;
        viruses += others.viruses;
        if (profile.bits != 0) ++words_by_mass[2 * mass_bin(profile) + (others.chromosomes > 0 ? 1 : 0)];
        if (others.viruses > 0) ++viral_words[others.chromosomes > 0 ? 2 : others.viruses > 1 ? 1 : 0];
    }
    ++genes_by_leaning[leaning(chromosomes, plasmids)];
    ++genes_by_leaning[leanings + leaning(chromosomes, viruses)];
    ++genes_by_leaning[2 * leanings + leaning(plasmids, viruses)];
}

void OriginTally::merge(const OriginTally& other) {
    add_to(genes_by_leaning, other.genes_by_leaning);
    add_to(words_by_mass, other.words_by_mass);
    add_to(viral_words, other.viral_words);
}
}  // namespace plasmob
