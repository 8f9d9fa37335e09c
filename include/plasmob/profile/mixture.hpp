#pragma once
#include <cstddef>
#include <span>
#include <vector>

namespace plasmob {
/// Contigs, each of which belongs to one of some classes.
struct Mixture {
    struct Contig {
        double length = 0;
        double depth = 0;
        /// The probability that it is a part of this mixture at all.
        double membership = 1;
    };

    /// How common each class is taken to be before any contig is seen; the sum is 1.
    std::vector<double> prior;
    std::vector<Contig> contigs = {};
    /// [contig][class], each row in any unit and with a positive value for a class that `prior` allows.
    std::vector<float> likelihoods = {};
};

/// A class's share of a mixture's bases. NaN for an empty mixture.
struct Share {
    double value = 0;
    /// Of the true share about `value`, were the likelihoods right.
    double variance = 0;
    /// With each base counted as often as it was sequenced.
    double by_depth = 0;
};

struct Unmixed {
    std::vector<Share> shares;
    /// [contig][class]
    std::vector<float> probabilities;
};

/// Finds how common each class is from the contigs themselves, by expectation-maximisation, and with that
/// what each contig is. Short and long contigs may be mixed differently.
[[nodiscard]] Unmixed unmix(const Mixture& mixture);
}  // namespace plasmob
