#pragma once
#include "plasmob/model/network.hpp"
#include "plasmob/seq/sequence_portion.hpp"

namespace plasmob {
/// The network's scores of a sequence's windows, each weighted by its usable length.
struct TransSignature {
    double weight = 0;
    double score_sum = 0;
    double logit_sum = 0;
    double squared_logit_sum = 0;

    /// PlasTrans's score. `weight` is positive.
    [[nodiscard]] float score() const { return static_cast<float>(score_sum / weight); }
    void merge(const TransSignature& other);
};

/// One for each portion, which does not depend on the others.
[[nodiscard]] std::vector<TransSignature> trans_signatures(const Network& network,
                                                           std::span<const SequencePortion> portions);
}  // namespace plasmob
