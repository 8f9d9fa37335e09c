#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/evidence/word_table.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// The sequences of one group that have one label.
struct WordHolder {
    std::uint32_t group;
    std::vector<const LabelledSequence*> members;
};

/// That a holder has a word.
class Posting {
public:
    static constexpr unsigned holder_bits = 17;

    Posting(std::uint32_t fingerprint, bool measures_known, std::uint32_t holder)
        : bits_((fingerprint << 1 | (measures_known ? 1 : 0)) << holder_bits | holder) {}
    explicit Posting(std::uint32_t bits) : bits_(bits) {}

    [[nodiscard]] std::uint32_t bits() const { return bits_; }
    [[nodiscard]] std::uint32_t fingerprint() const { return bits_ >> (holder_bits + 1); }
    /// The word is one in known_word_step.
    [[nodiscard]] bool measures_known() const { return (bits_ >> holder_bits & 1) != 0; }
    [[nodiscard]] std::uint32_t holder() const { return bits_ & ((1U << holder_bits) - 1); }

private:
    std::uint32_t bits_;
};

/// Which holders have each sampled protein word, by the bucket of the table to be.
template <class Bucket>
class WordPostings {
public:
    /// The postings of one word.
    using Word = std::span<const Posting>;

    /// Of the plasmids for a PlasmidBucket, and otherwise of chromosomes and viruses. The table will have
    /// room for nearly all words, but at most `most_buckets`. Throws UserError when there are too many
    /// groups.
    WordPostings(const LabelledSet& set, std::size_t most_buckets, ThreadPool& pool);

    [[nodiscard]] std::span<const WordHolder> holders() const { return holders_; }
    [[nodiscard]] std::size_t buckets() const { return bucket_starts_.size() - 1; }
    /// Reuses memory.
    void list_words(std::size_t bucket, std::vector<Word>& words) const;
    /// For each of `words`, its postings, if any.
    void find(std::span<const ProteinWord> words, std::vector<Word>& found) const;

private:
    [[nodiscard]] Word in_bucket(std::size_t bucket) const {
        return slice(std::span(postings_), {bucket_starts_[bucket], bucket_starts_[bucket + 1]});
    }

    std::vector<WordHolder> holders_;
    /// Sorted within each bucket.
    std::vector<Posting> postings_;
    std::vector<std::size_t> bucket_starts_;
};
}  // namespace plasmob
