#pragma once
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob {
/// ASCII letters only, whatever the locale.
constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);
/// In any letter case.
[[nodiscard]] bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words);

/// Without spaces and tabs at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Keeps empty parts, so that empty text has one.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

template <class Range>
[[nodiscard]] std::string joined(const Range& parts, std::string_view separator) {
    std::string text;
    for (const auto& part : parts) text.append(text.empty() ? "" : separator).append(part);
    return text;
}

/// The start of a user's text, in quotes and with `?` for control bytes: for messages.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Nothing unless the whole of `text` is a number of that type: std::size_t, int, float or double.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text);
}  // namespace plasmob
