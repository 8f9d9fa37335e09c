#pragma once
#include <algorithm>
#include <cstddef>
#include <span>

namespace plasmob {
/// Zero-based and half-open.
struct Interval {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] constexpr std::size_t length() const { return end - begin; }
    [[nodiscard]] constexpr bool contains(std::size_t place) const { return begin <= place && place < end; }
    friend constexpr bool operator==(const Interval&, const Interval&) = default;
};

/// How many places two intervals share.
constexpr std::size_t overlap(Interval a, Interval b) {
    const std::size_t end = std::min(a.end, b.end);
    return end - std::min(end, std::max(a.begin, b.begin));
}

template <class T>
constexpr std::span<T> slice(std::span<T> whole, Interval part) {
    return whole.subspan(part.begin, part.length());
}

/// One of `count` near-equal shares of some work, so that threads can split a long sequence.
struct Portion {
    std::size_t index = 0;
    std::size_t count = 1;

    /// Which of `items` things this portion takes.
    [[nodiscard]] constexpr Interval of(std::size_t items) const {
        return {items * index / count, items * (index + 1) / count};
    }
};

/// The fewest windows of at most `longest` bases that cover a sequence. Their lengths differ by at most one,
/// and they mirror under reverse complement, for which the middle two may share a base.
class Windows {
public:
    constexpr Windows(std::size_t length, std::size_t longest)
        : length_(length), count_((length + longest - 1) / longest) {}

    [[nodiscard]] constexpr std::size_t size() const { return count_; }

    [[nodiscard]] constexpr Interval operator[](std::size_t index) const {
        // Cuts in the first half round half up; those in the second half are their mirror images.
        const auto cut = [&](std::size_t at) { return (2 * at * length_ + count_) / (2 * count_); };
        const auto mirrored_cut = [&](std::size_t at) { return length_ - cut(count_ - at); };
        return {2 * index < count_ ? cut(index) : mirrored_cut(index),
                2 * (index + 1) <= count_ ? cut(index + 1) : mirrored_cut(index + 1)};
    }

private:
    std::size_t length_;
    std::size_t count_;
};
}  // namespace plasmob
