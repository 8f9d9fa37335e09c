#pragma once
#include <unordered_map>

#include "plasmob/model/boosted_trees.hpp"
#include "plasmob/recon/draft.hpp"

namespace plasmob {
/// What the reference plasmids that hold a draft's contigs say of them. One that the draft covers well is
/// likely to be a close relative of one of its plasmids. Must not outlive the draft.
class SharedReferences {
public:
    explicit SharedReferences(const Draft& draft);

    void describe(FeatureTable& table, ContigNumber number) const;
    void describe_pair(FeatureTable& table, ContigNumber longer, ContigNumber shorter) const;

private:
    struct Cover {
        float share = 0;
        float bases = 0;
    };

    const Draft& draft_;
    std::unordered_map<std::uint32_t, Cover> covers_;
    /// For each contig, the holder of which the draft covers the greatest share.
    std::vector<float> best_shares_;
};
}  // namespace plasmob
