#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob {
/// A, C, G and T are 0 to 3, so that a base's complement is 3 minus it.
using Base = std::uint8_t;
/// Any other letter. A word that touches one is skipped, never guessed.
inline constexpr Base unknown_base = 4;

using Sequence = std::vector<Base>;
using SequenceView = std::span<const Base>;

/// Either case; U is T.
constexpr Base encode_base(char letter) {
    switch (letter | 0x20) {
        case 'a':
            return 0;
        case 'c':
            return 1;
        case 'g':
            return 2;
        case 't':
        case 'u':
            return 3;
        default:
            return unknown_base;
    }
}

constexpr Base complement(Base base) {
    return base < unknown_base ? static_cast<Base>(3 - base) : unknown_base;
}

[[nodiscard]] Sequence encode(std::string_view letters);
/// Upper case, with N for what is unknown.
[[nodiscard]] std::string decode(SequenceView bases);

/// `reversed` is as long as `bases`, and elsewhere.
void reverse_complement(SequenceView bases, std::span<Base> reversed);

/// Counts A, C, G and T.
[[nodiscard]] std::size_t usable_bases(SequenceView bases);

/// The share of G and C among those, drawn to a half by one base of each kind so that it is always defined.
[[nodiscard]] double gc_content(SequenceView bases);

/// Whether the reverse complement sorts before `bases`: picks one strand the same way from either.
[[nodiscard]] bool reverse_sorts_first(SequenceView bases);
}  // namespace plasmob
