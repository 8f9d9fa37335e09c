#pragma once
#include <array>
#include <span>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/calls/origin.hpp"

namespace plasmob {
/// What a model said of one labelled fragment. With two classes, the scores are those of no and yes.
struct Outcome {
    std::size_t truth = 0;
    ClassScores scores{};
    double weight = 1;

    [[nodiscard]] std::size_t best() const;
    /// Of the best class over the second.
    [[nodiscard]] float lead() const;
};

/// For the probability of class 1.
[[nodiscard]] Outcome binary_outcome(std::size_t truth, float score, double weight = 1);

/// Weighted counts by [true class][best class]. A measure that has nothing to divide by is NaN.
struct Confusion {
    std::array<std::array<double, class_count>, class_count> cells{};

    explicit Confusion(std::span<const Outcome> outcomes);

    [[nodiscard]] double truly(std::size_t of_class) const;
    [[nodiscard]] double called(std::size_t of_class) const;
    [[nodiscard]] double total() const;

    [[nodiscard]] double accuracy() const;
    /// Cohen's.
    [[nodiscard]] double kappa() const;
    /// Over the classes that occur.
    [[nodiscard]] double mean_recall() const;

    // One class against the rest.
    [[nodiscard]] double recall(std::size_t of_class) const;
    [[nodiscard]] double precision(std::size_t of_class) const;
    [[nodiscard]] double specificity(std::size_t of_class) const;
    [[nodiscard]] double f1(std::size_t of_class) const;
    [[nodiscard]] double balanced_accuracy(std::size_t of_class) const;
    /// Of recall and specificity.
    [[nodiscard]] double harmonic_mean(std::size_t of_class) const;
};

/// Of one class's score, against the rest. Weights are not used.
[[nodiscard]] double auc(std::span<const Outcome> outcomes, std::size_t of_class);

/// The weighted mean of minus the logarithm of the true class's score.
[[nodiscard]] double log_loss(std::span<const Outcome> outcomes);

/// Stated probabilities against what came true, in ten equal bins: those of class 1 when there are two
/// classes, otherwise those of the best class.
struct Calibration {
    struct Bin {
        double weight = 0;
        double stated = 0;
        double came_true = 0;
    };
    std::array<Bin, 10> bins{};

    Calibration(std::span<const Outcome> outcomes, std::size_t classes);
    /// The expected calibration error.
    [[nodiscard]] double error() const;
};

/// The share of the outcomes whose lead is at least `least_lead`, and the share of those that are right.
struct Kept {
    double share = 0;
    double right = 0;
};
[[nodiscard]] Kept kept_at(std::span<const Outcome> outcomes, float least_lead);

/// How often fragments of each origin were given each origin.
class OriginCalls {
public:
    /// The share of each origin in the metagenome that precision() speaks of.
    static constexpr OriginScores metagenome = {0.05F, 0.88F, 0.05F, 0.02F};

    void add(Origin truth, Origin called) { ++counts_[index_of(truth)][index_of(called)]; }
    /// Of the fragments of `truth`; 0 if there are none.
    [[nodiscard]] double share(Origin truth, Origin called) const;
    /// NaN if it was never called.
    [[nodiscard]] double precision(Origin called) const;
    /// The share of plasmid fragments that were given another origin.
    [[nodiscard]] double plasmids_lost() const;

private:
    std::array<std::array<double, origin_count + 1>, origin_count> counts_{};
};
}  // namespace plasmob
