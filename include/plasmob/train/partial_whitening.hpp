#pragma once
#include <vector>

namespace plasmob {
/// Rows of equal length.
using Matrix = std::vector<std::vector<double>>;

/// The symmetric matrix that takes `samples`, one a row, part of the way to being uncorrelated: along each
/// principal axis, the variance relative to the largest is raised to the power 0.6. Axes with under a
/// millionth of the largest variance are stretched no more than that one would be.
[[nodiscard]] Matrix partial_whitening(const Matrix& samples);
}  // namespace plasmob
