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

/// By the highest level of any class: up to 2, 4, 6, or more.
std::size_t mass_bin(WordProfile profile) {
    // With a byte for each level, one addition compares them all.
    constexpr std::uint64_t bytes = 0x0101010101010101;
    const std::uint64_t masses = profile.bits & ((std::uint64_t{1} << 4 * class_count) - 1);
    const auto any_above = [&](unsigned level) {
        const auto raised = [&](std::uint64_t levels) {
            return (levels & 15 * bytes) + (15 - level) * bytes;
        };
        return ((raised(masses) | raised(masses >> 4)) & 16 * bytes) != 0 ? 1U : 0U;
    };
    return any_above(2) + any_above(4) + any_above(6);
}
}  // namespace

void OriginTally::add_gene(std::span<const WordFacts> words) {
    unsigned plasmids = 0;
    unsigned chromosomes = 0;
    unsigned viruses = 0;
    // Counted without a branch, in whole numbers.
    std::array<unsigned, std::tuple_size_v<decltype(words_by_mass)>> by_mass{};
    std::array<unsigned, std::tuple_size_v<decltype(viral_words)>> viral{};
    for (const auto& [profile, others] : words) {
        plasmids += profile.group_level();
        chromosomes += others.chromosomes;
        viruses += others.viruses;
        const unsigned in_chromosomes = others.chromosomes > 0 ? 1 : 0;
        by_mass[2 * mass_bin(profile) + in_chromosomes] += profile.bits != 0 ? 1 : 0;
        viral[std::max(2 * in_chromosomes, others.viruses > 1 ? 1U : 0U)] += others.viruses > 0 ? 1 : 0;
    }
    for (std::size_t i = 0; i < by_mass.size(); ++i) words_by_mass[i] += static_cast<float>(by_mass[i]);
    for (std::size_t i = 0; i < viral.size(); ++i) viral_words[i] += static_cast<float>(viral[i]);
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
