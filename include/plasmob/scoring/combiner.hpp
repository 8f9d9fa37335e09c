#pragma once
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/model/perceptron.hpp"
#include "plasmob/scoring/features.hpp"

namespace plasmob {
/// Says in a combiner's file what it weighs, and between which classes it chooses.
void describe_combiner(ModelWriter& model, const FeatureRecipe& recipe,
                       std::span<const std::string_view> classes);

/// A perceptron of two classes has one logit, for the second; others have one for each class.
constexpr std::size_t logits_for(std::size_t classes) {
    return classes == 2 ? 1 : classes;
}

/// A small model that weighs observations into the probabilities of some classes, all taken as equally
/// common. Its file names both its features and its classes. Thread-safe.
class Combiner {
public:
    /// Scores will be in the order of `classes`. Throws UserError if the file has any other class.
    Combiner(ModelFile file, std::span<const std::string_view> classes);

    /// One for each sequence, with NaN for a class that the model lacks.
    [[nodiscard]] std::vector<ClassScores> weigh(std::span<const Observations* const> seen) const;
    /// The same from the rows of features of each.
    void weigh(std::span<const float> rows, std::span<ClassScores> scores) const;

    [[nodiscard]] const Features& features() const { return features_; }
    /// A setting of the file from 0 to 1, or `otherwise` if it has none. Throws UserError.
    [[nodiscard]] float cutoff(std::string_view name, std::optional<float> otherwise = {}) const;

private:
    ModelFile file_;
    Features features_;
    /// For each of the model's classes, its place in the scores.
    std::vector<std::size_t> places_;
    std::size_t class_count_;
    Perceptron perceptron_;
};

/// Scores for equally common classes become those for classes as common as `groups`.
[[nodiscard]] ClassScores with_prior(ClassScores scores, const ClassScores& groups);
}  // namespace plasmob
