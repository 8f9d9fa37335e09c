#pragma once
#include <string_view>

namespace plasmob {
/// The separator of a table whose first lines, each ended by LF, are `start`: a tab, semicolon, comma or
/// space, and a tab if it has one column. Titles and comments do not sway the choice.
[[nodiscard]] char find_separator(std::string_view start);
}  // namespace plasmob
