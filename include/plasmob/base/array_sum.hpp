#pragma once
#include <array>
#include <cstddef>

namespace plasmob {
/// Adds element by element, in arrays of any depth.
template <class T, std::size_t N>
void add_to(std::array<T, N>& sums, const std::array<T, N>& values) {
    for (std::size_t i = 0; i < N; ++i) {
        if constexpr (requires { sums[i] += values[i]; }) {
            sums[i] += values[i];
        } else {
            add_to(sums[i], values[i]);
        }
    }
}
}  // namespace plasmob
