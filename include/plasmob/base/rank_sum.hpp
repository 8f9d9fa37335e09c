#pragma once
#include <span>

namespace plasmob {
struct RankSum {
    /// The chance that a value of the first group exceeds one of the second, a tie counting half.
    double auc = 0;
    /// Two-sided, as R 4.2's wilcox.test gives it: exact for groups under 50 without ties, otherwise from the
    /// normal distribution, corrected for ties and continuity. NaN when all values are equal.
    double p_value = 0;
};

/// The Wilcoxon-Mann-Whitney test. No value may be NaN; both results are NaN when a group is empty.
[[nodiscard]] RankSum rank_sum_test(std::span<const double> first, std::span<const double> second);
}  // namespace plasmob
