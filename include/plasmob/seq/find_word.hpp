#pragma once
#include <cstddef>

#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// The first place from `from` on at which `word` starts, or else the size of `bases`. `word` has eight bases
/// or more. On so few letters memmem can skip little, and is ten times slower.
[[nodiscard]] std::size_t find_word(SequenceView bases, SequenceView word, std::size_t from);
}  // namespace plasmob
