#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob {
/// ASCII letters only, whatever the locale.
[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);

/// Without spaces and tabs at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Keeps empty parts, so that empty text has one.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// The start of a user's text, in quotes and with `?` for control bytes: for messages.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Nothing unless the whole of `text` is a number of that type: std::size_t, int, float or double.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text);
}  // namespace plasmob
