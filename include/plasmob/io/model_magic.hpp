#pragma once
#include <array>

namespace plasmob {
/// The first bytes of every model file.
inline constexpr std::array<char, 8> model_magic = {'P', 'L', 'A', 'S', 'M', 'O', 'B', '\x1a'};
}  // namespace plasmob
