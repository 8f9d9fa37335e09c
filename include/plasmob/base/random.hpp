#pragma once
#include <cstddef>
#include <cstdint>
#include <utility>

namespace plasmob {
/// A bijection on 64-bit words that spreads every input bit over the output (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
}

/// Seeded draws that are the same with every standard library, unlike those of <random>'s distributions.
class Random {
public:
    /// Each `stream` of one seed is independent: give parallel jobs their index.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
        : state_(scramble(seed) ^ scramble(~stream)) {}

    std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
    /// In [0, bound); `bound` is positive.
    std::size_t below(std::size_t bound) { return next() % bound; }
    /// In [low, high].
    std::size_t between(std::size_t low, std::size_t high) { return low + below(high - low + 1); }
    /// In [0, 1).
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    template <class Range>
    auto& pick(Range& range) {
        return range[below(range.size())];
    }

    template <class Range>
    void shuffle(Range& range) {
        for (std::size_t left = range.size(); left > 1; --left)
            std::swap(range[left - 1], range[below(left)]);
    }

private:
    std::uint64_t state_;
};
}  // namespace plasmob
