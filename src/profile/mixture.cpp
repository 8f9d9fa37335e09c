#include "plasmob/profile/mixture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace plasmob {
namespace {
using Proportions = std::vector<double>;
using Members = std::vector<std::size_t>;

/// A prior counts as this many contigs.
constexpr double prior_contigs = 4;
constexpr std::array<double, 3> length_limits = {1000, 3000, 10'000};

class Fit {
public:
    explicit Fit(const Mixture& mixture)
        : mixture_(mixture), classes_(mixture.prior.size()), probabilities_(mixture.likelihoods.size()) {}

    /// The likeliest proportions among `members`, whose probabilities it leaves at those.
    Proportions converge(const Members& members, const Proportions& prior) {
        constexpr int most_rounds = 500;
        constexpr double tolerance = 1e-5;
        Proportions proportions = prior;
        for (int round = 0; round < most_rounds; ++round) {
            Proportions next = expected_counts(members, proportions);
            for (std::size_t c = 0; c < classes_; ++c) next[c] += prior_contigs * prior[c];
            const double all = std::accumulate(next.begin(), next.end(), 0.0);
            double change = 0;
            for (std::size_t c = 0; c < classes_; ++c) change += std::abs((next[c] /= all) - proportions[c]);
            if (change < tolerance) break;
            proportions = next;
        }
        return proportions;
    }

    /// The variance that doubt about `proportion` adds to the bases of class `c` among `members`.
    [[nodiscard]] double variance_from_fit(const Members& members, std::size_t c, double proportion) const {
        // Both are in the log odds of the proportion.
        double information = 0;
        double slope = 0;
        for (const std::size_t i : members) {
            const auto [length, depth, membership] = mixture_.contigs[i];
            const double p = probability(i, c);
            information += membership * (p - proportion) * (p - proportion);
            slope += membership * length * p * (1 - p);
        }
        return slope == 0 ? 0 : slope * slope / (information + prior_contigs * proportion * (1 - proportion));
    }

    [[nodiscard]] Share share(std::size_t c, double added_variance) const {
        double bases = 0;
        double sequenced = 0;
        Share share{.variance = added_variance};
        for (std::size_t i = 0; i < mixture_.contigs.size(); ++i) {
            const auto [length, depth, membership] = mixture_.contigs[i];
            bases += membership * length;
            sequenced += membership * length * depth;
            share.value += membership * length * probability(i, c);
            share.by_depth += membership * length * depth * probability(i, c);
        }
        share.value /= bases;
        share.by_depth /= sequenced;
        for (std::size_t i = 0; i < mixture_.contigs.size(); ++i) {
            const auto [length, depth, membership] = mixture_.contigs[i];
            const double p = probability(i, c);
            const double from_membership = (1 - membership) * (p - share.value) * (p - share.value);
            share.variance += length * length * membership * (p * (1 - p) + from_membership);
        }
        share.variance /= bases * bases;
        return share;
    }

    [[nodiscard]] std::vector<float> take_probabilities() { return std::move(probabilities_); }

private:
    [[nodiscard]] double probability(std::size_t contig, std::size_t c) const {
        return probabilities_[contig * classes_ + c];
    }

    Proportions expected_counts(const Members& members, const Proportions& proportions) {
        Proportions counts(classes_);
        for (const std::size_t i : members) {
            const float* likelihoods = &mixture_.likelihoods[i * classes_];
            const double to_probability =
                1 / std::inner_product(proportions.begin(), proportions.end(), likelihoods, 0.0);
            for (std::size_t c = 0; c < classes_; ++c) {
                const double p = proportions[c] * likelihoods[c] * to_probability;
                probabilities_[i * classes_ + c] = static_cast<float>(p);
                counts[c] += mixture_.contigs[i].membership * p;
            }
        }
        return counts;
    }

    const Mixture& mixture_;
    std::size_t classes_;
    std::vector<float> probabilities_;
};
}  // namespace

Unmixed unmix(const Mixture& mixture) {
    Members all(mixture.contigs.size());
    std::ranges::iota(all, 0);
    std::array<Members, length_limits.size() + 1> by_length;
    for (const std::size_t i : all)
        by_length[std::ranges::upper_bound(length_limits, mixture.contigs[i].length) - length_limits.begin()]
            .push_back(i);

    Fit fit(mixture);
    const Proportions overall = fit.converge(all, mixture.prior);
    std::vector<double> variances(overall.size());
    for (const Members& members : by_length) {
        const Proportions own = fit.converge(members, overall);
        for (std::size_t c = 0; c < own.size(); ++c)
            variances[c] += fit.variance_from_fit(members, c, own[c]);
    }
    Unmixed result;
    for (std::size_t c = 0; c < overall.size(); ++c) result.shares.push_back(fit.share(c, variances[c]));
    result.probabilities = fit.take_probabilities();
    return result;
}
}  // namespace plasmob
