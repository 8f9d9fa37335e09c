#pragma once
#include <cstddef>

/// What the readers refuse to go past. docs/files.md lists them for users.
namespace plasmob::limits {
inline constexpr std::size_t record_bases = 2'000'000'000;
inline constexpr std::size_t header_bytes = std::size_t{1} << 20;
/// Of tables and annotations. A line of sequence is never held whole, and has no limit of its own.
inline constexpr std::size_t line_bytes = std::size_t{64} << 20;
inline constexpr std::size_t columns = 100'000;
/// Above the first record of a sequence file or the header of a table.
inline constexpr std::size_t title_lines = 100;
}  // namespace plasmob::limits
