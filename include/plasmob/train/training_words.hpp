#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/evidence/word_table.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// Which groups hold each sampled protein word. It makes the word tables, and answers as they will but with
/// one group left out: a combiner that saw a fragment's own words would learn that every word is known.
class TrainingWords {
public:
    /// Leaves the chromosomes out unless `with_chromosomes`. Throws UserError when there are too many groups.
    TrainingWords(const LabelledSet& set, bool with_chromosomes, ThreadPool& pool);

    [[nodiscard]] ModelWriter plasmid_model() const;
    [[nodiscard]] ModelWriter chromosome_model() const;

    class Without final : public WordSource {
    public:
        Without(const TrainingWords& words, std::uint32_t group) : words_(words), group_(group) {}
        void look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const override;
        [[nodiscard]] ClassScores groups() const override { return words_.groups_; }

    private:
        const TrainingWords& words_;
        std::uint32_t group_;
    };

private:
    /// The sequences of one group that have one label.
    struct Holder {
        std::uint32_t group;
        std::vector<const LabelledSequence*> members;
        /// What it adds to each class's mass, in the units of a WordProfile.
        ClassScores masses{};
    };

    /// A posting is a word's fingerprint, whether it is of the any-frame sample, and a holder's number.
    struct Postings {
        std::vector<Holder> holders;
        /// Sorted within each bucket of the table to be.
        std::vector<std::uint32_t> entries;
        std::vector<std::size_t> bucket_starts = {0, 0};

        [[nodiscard]] std::size_t buckets() const { return bucket_starts.size() - 1; }
    };

    template <class Bucket>
    static Postings collect(const LabelledSet& set, bool chromosomes, ThreadPool& pool);
    template <class Bucket, class ValueOf>
    static std::vector<Bucket> make_table(const Postings& postings, ValueOf value_of);
    template <class Bucket, class Take>
    static void find_postings(const Postings& postings, std::span<const ProteinWord> words, Take take);
    [[nodiscard]] WordProfile profile_of(std::span<const std::uint32_t> entries,
                                         std::uint32_t left_out) const;

    ClassScores groups_;
    Postings plasmids_;
    Postings chromosomes_;
};
}  // namespace plasmob
