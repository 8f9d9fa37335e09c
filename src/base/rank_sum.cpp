#include "plasmob/base/rank_sum.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace plasmob {
namespace {
constexpr std::size_t smallest_approximated_group = 50;

double exact_p_value(std::size_t wins, std::size_t first_size, std::size_t second_size) {
    // orders[k][u]: the orders of the first group's values so far and k of the second's that have u wins.
    const std::size_t pairs = first_size * second_size;
    std::vector<std::vector<double>> orders(second_size + 1, std::vector<double>(pairs + 1));
    for (auto& by_wins : orders) by_wins[0] = 1;
    for (std::size_t added = 0; added < first_size; ++added) {
        for (std::size_t k = 1; k <= second_size; ++k) {
            // The largest value is either the first group's, and wins k times, or the second's.
            for (std::size_t u = pairs + 1; u-- > 0;)
                orders[k][u] = (u >= k ? orders[k][u - k] : 0) + orders[k - 1][u];
        }
    }
    const auto& all = orders.back();
    const double tail = std::accumulate(all.begin(), all.begin() + std::min(wins, pairs - wins) + 1, 0.0);
    return std::min(1.0, 2 * tail / std::accumulate(all.begin(), all.end(), 0.0));
}
}  // namespace

RankSum rank_sum_test(std::span<const double> first, std::span<const double> second) {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    if (first.empty() || second.empty()) return {unknown, unknown};
    std::vector<std::pair<double, bool>> values;
    values.reserve(first.size() + second.size());
    for (const double value : first) values.emplace_back(value, true);
    for (const double value : second) values.emplace_back(value, false);
    std::ranges::sort(values);

    double wins = 0;
    double tie_term = 0;
    double second_below = 0;
    for (std::size_t next = 0; next < values.size();) {
        double in_first = 0;
        double in_second = 0;
        for (const double value = values[next].first; next < values.size() && values[next].first == value;
             ++next)
            (values[next].second ? in_first : in_second) += 1;
        wins += in_first * (second_below + in_second / 2);
        second_below += in_second;
        const double tied = in_first + in_second;
        tie_term += tied * tied * tied - tied;
    }

    const double pairs = static_cast<double>(first.size()) * second.size();
    const double auc = wins / pairs;
    if (values.front().first == values.back().first) return {auc, unknown};
    if (tie_term == 0 && std::max(first.size(), second.size()) < smallest_approximated_group)
        return {auc, exact_p_value(static_cast<std::size_t>(wins), first.size(), second.size())};
    const double count = values.size();
    const double variance = pairs / 12 * (count + 1 - tie_term / (count * (count - 1)));
    const double distance = std::max(0.0, std::abs(wins - pairs / 2) - 0.5);
    return {auc, std::erfc(distance / std::sqrt(2 * variance))};
}
}  // namespace plasmob
