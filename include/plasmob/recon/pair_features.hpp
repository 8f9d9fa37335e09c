#pragma once
#include <unordered_map>

#include "plasmob/model/boosted_trees.hpp"
#include "plasmob/recon/isolate.hpp"
#include "plasmob/recon/shared_references.hpp"

namespace plasmob {
/// Describes two plasmid contigs, to tell whether they are of one plasmid. Must not outlive its arguments.
class PairFeatures {
public:
    /// `plasmid_chances` has one for each contig.
    PairFeatures(const Draft& draft, const Isolate& isolate, std::span<const float> plasmid_chances);

    /// A row for `contig` with each of `others`. The order within a pair does not matter.
    [[nodiscard]] FeatureTable of(ContigNumber contig, std::span<const ContigNumber> others);
    /// Frees the walks that are kept for a contig, which is in no further pair.
    void forget(ContigNumber contig) { costs_.erase(contig); }

private:
    /// The costs of walks from either end of one contig to others.
    using Costs = std::unordered_map<ContigNumber, std::array<float, 2>>;

    const Costs& costs_from(ContigNumber contig);
    void describe_depths(FeatureTable& table, ContigNumber longer, ContigNumber shorter) const;
    void describe_links(FeatureTable& table, ContigNumber longer, ContigNumber shorter);

    const Draft& draft_;
    const Isolate& isolate_;
    SharedReferences references_;
    /// Of the contigs that are probably plasmid DNA, and not whole.
    double open_plasmid_bases_ = 0;
    std::vector<float> tolls_;
    /// Components once the long chromosomal contigs are taken out.
    std::vector<ContigNumber> island_;
    std::vector<double> island_plasmid_bases_;
    std::unordered_map<ContigNumber, Costs> costs_;
};
}  // namespace plasmob
