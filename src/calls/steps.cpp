#include "plasmob/calls/steps.hpp"

#include <algorithm>
#include <array>

namespace plasmob {
void round_to_sum_of_one(std::span<float> scores) {
    double sum = 0;
    for (const float score : scores) sum += std::isnan(score) ? 0 : score;
    if (sum == 0) return;
    // Round down, then give the steps that are left to the largest remainders.
    std::array<double, class_count> remainders{};
    int left = steps_in_one;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (std::isnan(scores[i])) continue;
        const double exact = scores[i] * (steps_in_one / sum);
        const int steps = static_cast<int>(exact);
        scores[i] = static_cast<float>(steps);
        remainders.at(i) = exact - steps;
        left -= steps;
    }
    for (; left > 0; --left) {
        const auto largest = std::ranges::max_element(remainders);
        ++scores[largest - remainders.begin()];
        *largest = 0;
    }
    for (float& score : scores) score /= steps_in_one;
}
}  // namespace plasmob
