#pragma once
#include <span>

#include "plasmob/calls/call.hpp"
#include "plasmob/model/perceptron.hpp"
#include "plasmob/scoring/features.hpp"

namespace plasmob {
/// A combiner's probabilities for each sequence's rows of features: one for each class, all taken as equally
/// common, or a single one in the first place.
void probabilities(const Perceptron& perceptron, std::span<const float> features, Combiner combiner,
                   std::span<ClassScores> scores);

/// Scores for equally common classes become those for classes as common as `groups`.
[[nodiscard]] ClassScores with_prior(ClassScores scores, const ClassScores& groups);

/// The setting of a combiner's model that holds its default threshold.
[[nodiscard]] std::string_view threshold_setting(Combiner combiner, Prior prior);

/// The kinds of the models whose evidence a combiner weighs. Its file has the checksum of each as a setting.
[[nodiscard]] std::vector<std::string_view> parts_of(Combiner combiner);
}  // namespace plasmob
