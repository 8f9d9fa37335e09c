#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "plasmob/calls/genes.hpp"
#include "plasmob/evidence/protein_words.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
/// How many groups hold a word, in doublings: 0, 1, 2, 3 for 3 or 4 groups, 4 for 5 to 8, and so on.
constexpr unsigned count_level(std::size_t groups, unsigned highest) {
    return groups == 0 ? 0 : std::min<unsigned>(highest, std::bit_width(groups - 1) + 1);
}

/// Which training plasmids hold a word, in twelve levels of four bits; 0 for a word that none does.
///
/// A class's mass is the sum over its groups that hold the word of 1 / length: a word is a larger share of a
/// small plasmid, and so says more for it. Level n stands for a mass of 2^n / (2 x longest_holder).
struct WordProfile {
    static constexpr double shortest_holder = 2'000;
    static constexpr double longest_holder = 256'000;
    static constexpr unsigned highest_level = 15;
    std::uint64_t bits = 0;

    [[nodiscard]] constexpr unsigned mass_level(std::size_t mob_class) const {
        return bits >> 4 * mob_class & 15;
    }
    [[nodiscard]] constexpr unsigned group_level() const { return mass_level(class_count); }
};

/// The profile of a word that the groups of both hold.
constexpr WordProfile operator+(WordProfile left, WordProfile right) {
    // With a byte for each level, the loop becomes a few vector instructions.
    using Levels = std::array<std::uint8_t, 16>;
    constexpr std::uint64_t low_halves = 0x0f0f0f0f0f0f0f0f;
    const auto levels_of = [](std::uint64_t bits) {
        return std::bit_cast<Levels>(std::array{bits & low_halves, bits >> 4 & low_halves});
    };
    Levels sums = levels_of(left.bits);
    const Levels others = levels_of(right.bits);
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const std::uint8_t high = std::max(sums[i], others[i]);
        const std::uint8_t low = std::min(sums[i], others[i]);
        // Levels are doublings, so a sum rounds up to the next only where the two are about equal.
        const std::uint8_t raised_low = low == 0 ? 0 : std::min<std::uint8_t>(low + 2, high + 1);
        sums[i] = std::min<std::uint8_t>(std::max(high, raised_low), WordProfile::highest_level);
    }
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(sums);
    return {halves[0] | halves[1] << 4};
}

/// The count_levels of the other genomes that hold a word.
struct OtherHolders {
    std::uint8_t chromosomes = 0;
    std::uint8_t viruses = 0;

    friend bool operator==(const OtherHolders&, const OtherHolders&) = default;
};

struct WordFacts {
    WordProfile plasmids;
    OtherHolders others = {};
};

/// What is known of protein words. Thread-safe.
class WordSource {
public:
    virtual ~WordSource() = default;
    /// Chromosomes and viruses are known by their genes, so only words that may lie in one get `others`.
    virtual void look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const = 0;
    /// The training groups of each class.
    [[nodiscard]] virtual ClassScores groups() const = 0;
    /// One in this many of the plasmids' words is held wherever it lies: those on which `known` is measured.
    [[nodiscard]] virtual unsigned known_step() const { return known_word_step; }
};

/// A cache line of a hash table: a look-up is one memory access and no branch. A slot holds a fingerprint of
/// the word above its value, which is never 0. A full bucket drops words, which only thins the sample.
template <class Slot, unsigned ValueBits>
struct alignas(64) WordBucket {
    static constexpr unsigned value_bits = ValueBits;
    static constexpr unsigned fingerprint_bits = 8 * sizeof(Slot) - ValueBits;
    static constexpr unsigned largest_value = (1U << ValueBits) - 1;
    std::array<Slot, 64 / sizeof(Slot)> slots{};

    /// Keys in order fill the buckets in order.
    static constexpr std::size_t index_of(std::uint64_t key, std::size_t buckets) {
        return (key >> 32) * buckets >> 32;
    }
    static constexpr Slot fingerprint_of(std::uint64_t key) {
        return static_cast<std::uint32_t>(key) >> (32 - fingerprint_bits);
    }
};

/// The value numbers a WordProfile in the model's palette.
using PlasmidBucket = WordBucket<std::uint32_t, 18>;
/// The value numbers an entry of a ChromosomePalette.
using ChromosomeBucket = WordBucket<std::uint16_t, 3>;
using ChromosomePalette = std::array<OtherHolders, ChromosomeBucket::largest_value + 1>;

/// Records how words were made, which a WordTable checks.
void describe_words(ModelWriter& model);

/// A table of plasmid words, memory-mapped. Throws UserError for a damaged one.
struct PlasmidTable {
    explicit PlasmidTable(ModelFile model);

    ModelFile file;
    /// They are yet to be checked.
    std::span<const PlasmidBucket> buckets;
    std::span<const WordProfile> palette;
    ClassScores groups{};
};

/// The same for the words of chromosomes and viruses.
struct ChromosomeTable {
    explicit ChromosomeTable(ModelFile model);

    ModelFile file;
    std::span<const ChromosomeBucket> buckets;
    ChromosomePalette palette;
};

/// The words of the training set, and any that were added to them.
class WordTable final : public WordSource {
public:
    WordTable(ModelFile plasmids, std::optional<ModelFile> chromosomes, std::optional<ModelFile> added = {});

    /// Throws UserError on meeting a damaged block.
    void look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const override;
    [[nodiscard]] ClassScores groups() const override { return groups_; }
    [[nodiscard]] unsigned known_step() const override { return known_step_; }

private:
    PlasmidTable plasmids_;
    std::optional<PlasmidTable> added_;
    std::optional<ChromosomeTable> chromosomes_;
    ClassScores groups_{};
    unsigned known_step_ = any_frame_word_step;
};
}  // namespace plasmob
