#pragma once
#include <cstddef>

#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// The smallest k that assemblers use, and far beyond chance.
inline constexpr std::size_t shortest_terminal_repeat = 21;

/// The length of the longest start of `bases`, short of the whole, that is also its end; 0 if that is under
/// shortest_terminal_repeat. The two may overlap, as in a tripled circle. Linear time, and no memory.
[[nodiscard]] std::size_t terminal_repeat(SequenceView bases);

/// Whether a terminal repeat of `length` bases has fewer than shortest_terminal_repeat that are known and
/// outside homopolymers, microsatellites and tandem arrays. Unrelated places share such a repeat.
[[nodiscard]] bool is_simple_repeat(SequenceView bases, std::size_t length);
}  // namespace plasmob
