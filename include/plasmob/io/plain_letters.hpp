#pragma once
#include <cstddef>
#include <string_view>

#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// How many of each were passed; together, the bytes used.
struct PlainRun {
    std::size_t bases = 0;
    std::size_t line_ends = 0;
};

/// Encodes `text` with vector instructions, skipping LFs, up to the first byte that is none of A, C, G, T, U
/// and N in either case. May overwrite all of out[0, text.size()).
[[nodiscard]] PlainRun encode_plain_letters(std::string_view text, Base* out);
}  // namespace plasmob
