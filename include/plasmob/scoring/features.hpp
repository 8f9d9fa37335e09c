#pragma once
#include <cstddef>
#include <string_view>

#include "plasmob/scoring/observations.hpp"

namespace plasmob {
/// The three small models that weigh the observations.
enum class Combiner { mob, trans, screen };

/// Changes whenever the features do, since a combiner is fitted to them.
inline constexpr int feature_version = 1;

/// The kind of its model file.
[[nodiscard]] std::string_view kind_of(Combiner combiner);

/// `mob` scores each class from a row of its own with the same weights, so that what is learned on common
/// families holds for rare ones.
constexpr std::size_t rows_of(Combiner combiner) {
    return combiner == Combiner::mob ? class_count : 1;
}
[[nodiscard]] std::size_t inputs_of(Combiner combiner);

/// The longest piece that a combiner is trained on. Counts from a longer sequence are scaled down to this
/// length, so that it is not asked about values that it has never seen.
constexpr std::size_t longest_piece(Combiner combiner) {
    return combiner == Combiner::screen ? 50'000 : 200'000;
}

/// Writes the combiner's rows, which `features` has room for.
void make_features(Combiner combiner, const Observations& observations, float* features);
}  // namespace plasmob
