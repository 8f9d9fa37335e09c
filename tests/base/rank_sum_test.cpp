#include "plasmob/base/rank_sum.hpp"

#include <cmath>
#include <vector>

#include "support/catch.hpp"

using namespace plasmob;

namespace {
using Values = std::vector<double>;

/// R's `offset + step * (0:(count - 1) %% period)`.
Values series(int count, int period, int step = 1, int offset = 0) {
    Values values(count);
    for (int i = 0; i < count; ++i) values[i] = offset + step * (i % period);
    return values;
}

void expect(const Values& first, const Values& second, double auc, double p_value) {
    CHECK(rank_sum_test(first, second).auc == Approx(auc).epsilon(1e-12));
    CHECK(rank_sum_test(first, second).p_value / p_value == Approx(1).epsilon(1e-10));
    CHECK(rank_sum_test(second, first).auc == Approx(1 - auc).epsilon(1e-12));
    CHECK(rank_sum_test(second, first).p_value / p_value == Approx(1).epsilon(1e-10));
}
}  // namespace

// The expected values are those of wilcox.test(first, second) in R 4.2.2, with W divided by the pairs.
TEST_CASE("the rank-sum test equals R's with ties", "[rank_sum]") {
    expect({1, 2, 2, 3, 5, 5, 8}, {2, 3, 3, 4, 5, 9, 9, 10}, 0.303571428571429, 0.218886801044708);
    expect(series(300, 17), series(500, 11), 0.6718, 3.17145632097238e-16);
    expect({1, 2}, {1, 2}, 0.5, 1);
}

TEST_CASE("the rank-sum test equals R's without ties, on both sides of 50 values", "[rank_sum]") {
    expect({1}, {2}, 0, 1);
    expect({1.1, 2.2, 3.3, 4.4}, {0.5, 1.5, 2.5}, 0.75, 0.4);
    expect(series(49, 49, 2, 31), series(40, 40, 2), 0.846938775510204, 2.60608447148932e-09);
    expect(series(50, 50, 2, 31), series(40, 40, 2), 0.85, 1.34753335624025e-08);
}

TEST_CASE("the rank-sum test has no p-value for an empty group or equal values", "[rank_sum]") {
    CHECK(std::isnan(rank_sum_test(Values{}, Values{1}).auc));
    CHECK(std::isnan(rank_sum_test(Values{1}, Values{}).p_value));
    CHECK(rank_sum_test(Values{1, 1}, Values{1}).auc == 0.5);
    CHECK(std::isnan(rank_sum_test(Values{1, 1}, Values{1}).p_value));
}
