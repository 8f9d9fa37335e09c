#pragma once
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/calls/genes.hpp"
#include "plasmob/calls/origin.hpp"
#include "plasmob/evidence/marker_index.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// The domain of a marker gene in a labelled plasmid.
struct LabelledGene {
    Gene gene = Gene::mobb;
    /// Whole codons, on the forward strand. Across the origin, `end` is past the plasmid's length.
    Interval place;
    bool reverse = false;
    /// The mating-pair type of a VirB4, if known.
    std::string mpf = {};
};

struct LabelledSequence {
    std::string id;
    Sequence bases;
    std::bitset<family_count> families;
    Origin origin = Origin::plasmid;
    /// A mobile element cut from a chromosome: it teaches its family, but is no example of plasmid DNA.
    bool integrated = false;
    /// Near-copies share a number. Two origins never do.
    std::uint32_t group = no_group;
    std::vector<LabelledGene> genes;
    /// Of its host, as evidence/lineage.hpp has it; empty if unknown.
    std::string lineage = {};

    [[nodiscard]] bool is_plasmid() const { return origin == Origin::plasmid; }
    [[nodiscard]] bool has(Gene gene) const;
    [[nodiscard]] bool is_conjugative() const {
        return families.any() && has(Gene::t4cp) && has(Gene::virb4);
    }
    /// Nothing for another origin, or for a plasmid with several families.
    [[nodiscard]] std::optional<std::size_t> mob_class() const;
    /// As a label table has it.
    [[nodiscard]] std::string label() const;
};

using LabelledSet = std::vector<LabelledSequence>;

struct LabelledFiles {
    std::vector<std::string> sequences;
    std::vector<std::string> labels;
    std::vector<std::string> genes;
};

/// The sequences that have a label, in the order of the label tables. Those without a group are grouped by
/// MinHash. Throws UserError.
[[nodiscard]] LabelledSet read_labelled_set(const LabelledFiles& files, ThreadPool& pool);

/// One more than the highest group number.
[[nodiscard]] std::size_t group_count(const LabelledSet& set);

/// How many groups have a plasmid of each class.
[[nodiscard]] ClassScores groups_by_class(const LabelledSet& set);
}  // namespace plasmob
