#pragma once
#include <array>
#include <optional>
#include <vector>

#include "plasmob/evidence/origin_tally.hpp"
#include "plasmob/evidence/word_table.hpp"

namespace plasmob {
/// What a sequence's protein words say. A word counts once however often it is repeated. A "gene" here is an
/// open frame in which two or more words were found; one found alone may well be chance.
struct Homology {
    /// One more than class_count, to fill whole vectors.
    using ByClass = std::array<float, class_count + 1>;

    /// A word's share for a class is the class's part of its mass, with all classes made equally common;
    /// its natural share is the same without that.
    enum ClassSum {
        // Over the words of genes: shares, by how many groups hold the word.
        in_one_group,
        in_few_groups,
        in_several_groups,
        in_many_groups,
        held,
        natural_share,
        // Over words found alone.
        lone_rare,
        lone_common,
        // Over genes, each counted about once whatever its length.
        gene_share,
        gene_natural_share,
        gene_rare_share,
        gene_log_share,
        gene_log_rare_share,
        class_sum_count
    };

    enum Tally {
        sampled_words,
        distinct_words,
        any_frame_words,
        any_frame_found,
        gene_words,
        gene_words_found,
        lone_words_found,
        genes_found,
        gene_mass_levels,
        chromosomal_gene_words,
        chromosomal_gene_words_found,
        /// Words that only chromosomes hold, weighted by how many do: high for housekeeping genes.
        chromosome_only_levels,
        tally_count
    };

    static constexpr std::size_t commonness_bins = 5;
    /// By count_level: none, 1, 2 to 4, 5 to 16, or more.
    static constexpr std::array<std::uint8_t, 16> commonness_of_level = {0, 1, 2, 2, 3, 3, 4, 4,
                                                                         4, 4, 4, 4, 4, 4, 4, 4};

    std::array<ByClass, class_sum_count> sums{};
    /// The most that any one gene says for each class.
    ByClass sharpest{};
    std::array<float, tally_count> tallies{};
    using Grid = std::array<std::array<float, commonness_bins>, commonness_bins>;
    /// Words by how many [plasmid groups][chromosomes] hold them.
    Grid words_by_holders{};
    /// Open frames by how many of their words [plasmids hold][only chromosomes hold].
    Grid frames_by_words{};
    OriginTally origins;
    /// Open frames of which the tables hold so many words that a close relative is known, on the forward
    /// strand.
    std::vector<Interval> known_genes;

    /// The share of the words that training plasmids hold; nothing when no word was sampled.
    [[nodiscard]] std::optional<float> known() const;
    /// Whether clearly more was found than chance gives.
    [[nodiscard]] bool beyond_chance() const;
    void merge(const Homology& other);
};

/// Where words are taken densely. The combiners of 0.1.0 were fitted to all the words of all open frames,
/// each looked up in both tables.
enum class WordSampling : std::uint8_t { coding_frames, open_frames };

/// `unusual`, if given, gets the open frames of those known genes that are no coding frames, or that no
/// chromosome holds and fewer than three groups of plasmids.
[[nodiscard]] Homology find_homology(const WordSource& source, const Translation& translation,
                                     WordSampling sampling = WordSampling::coding_frames,
                                     FrameParts* unusual = nullptr);
}  // namespace plasmob
