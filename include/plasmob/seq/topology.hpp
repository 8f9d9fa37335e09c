#pragma once
#include <cstdint>

namespace plasmob {
enum class Topology : std::uint8_t { unknown, linear, circular };
}  // namespace plasmob
