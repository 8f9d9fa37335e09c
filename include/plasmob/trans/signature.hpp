#pragma once
#include "plasmob/model/network.hpp"
#include "plasmob/seq/windows.hpp"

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

/// Scores the windows of `bases` that `part` takes.
[[nodiscard]] TransSignature trans_signature(const Network& network, SequenceView bases, Part part = {});
}  // namespace plasmob
