#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/train/word_postings.hpp"

/// The word tables as training has them. They make the model files, and answer as those will but with one
/// group left out: a combiner that saw a fragment's own words would learn that every word is known.
///
/// A table with more words than room keeps a weighted sample: each word draws a priority, which is higher
/// the likelier a new sequence is to hold it, and a full bucket keeps the highest.
namespace plasmob {
class PlasmidWords {
public:
    /// Throws UserError when there are too many groups.
    PlasmidWords(const LabelledSet& set, std::size_t most_buckets, ThreadPool& pool);

    [[nodiscard]] ModelWriter model() const;
    void look_up(std::span<const ProteinWord> words, std::uint32_t left_out,
                 std::span<WordFacts> facts) const;
    [[nodiscard]] const ClassScores& groups() const { return groups_; }

private:
    using Word = WordPostings<PlasmidBucket>::Word;
    [[nodiscard]] std::pair<WordProfile, float> value_and_priority(Word word, std::uint32_t left_out) const;

    ClassScores groups_;
    WordPostings<PlasmidBucket> postings_;
    /// What each holder adds to each class's mass, in the units of a WordProfile.
    std::vector<ClassScores> masses_;
    /// For each bucket, the highest priority that it has no room for.
    std::vector<float> bars_;
};

/// Those of chromosomes and viruses.
class OtherWords {
public:
    /// Throws UserError when there are too many groups.
    OtherWords(const LabelledSet& set, std::size_t most_buckets, ThreadPool& pool);

    [[nodiscard]] ModelWriter model() const;
    void look_up(std::span<const ProteinWord> words, std::uint32_t left_out,
                 std::span<WordFacts> facts) const;

private:
    using Word = WordPostings<ChromosomeBucket>::Word;
    [[nodiscard]] std::pair<unsigned, float> value_and_priority(Word word, std::uint32_t left_out) const;

    WordPostings<ChromosomeBucket> postings_;
    std::vector<bool> is_virus_;
    std::vector<float> bars_;
};

/// What the tables say without one group. `others` may be null.
class WordsWithout final : public WordSource {
public:
    WordsWithout(const PlasmidWords& plasmids, const OtherWords* others, std::uint32_t group)
        : plasmids_(plasmids), others_(others), group_(group) {}

    void look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const override;
    [[nodiscard]] ClassScores groups() const override { return plasmids_.groups(); }

private:
    const PlasmidWords& plasmids_;
    const OtherWords* others_;
    std::uint32_t group_;
};
}  // namespace plasmob
