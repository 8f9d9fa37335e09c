#include "plasmob/io/table_separator.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
std::size_t count_unquoted(std::string_view line, char separator) {
    const bool quotes_pair_up = std::ranges::count(line, '"') % 2 == 0;
    std::size_t count = 0;
    bool quoted = false;
    for (const char byte : line) {
        if (byte == '"' && quotes_pair_up) quoted = !quoted;
        if (byte == separator && !quoted) ++count;
    }
    return count;
}

/// The most lines that agree on a number of columns above one; 0 unless `separator` runs through the table.
std::size_t support(const std::vector<std::string_view>& lines, char separator) {
    std::map<std::size_t, std::size_t> lines_by_count;
    std::size_t holding = 0;
    std::size_t since_first = 0;
    for (const auto line : lines) {
        const std::size_t count = count_unquoted(separator == ' ' ? trim(line) : line, separator);
        if (count > 0) {
            ++lines_by_count[count];
            ++holding;
        }
        if (holding > 0) ++since_first;
    }
    // Under a title that is longer than the table, only an unbroken run to the end counts.
    const bool under_title =
        holding == since_first && holding >= (separator == '\t' ? 1 : 2) && lines.size() < 20;
    if (2 * holding <= lines.size() && !under_title) return 0;
    std::size_t most = 0;
    for (const auto& [count, agreeing] : lines_by_count) most = std::max(most, agreeing);
    return most;
}
}  // namespace

char find_separator(std::string_view start) {
    constexpr std::size_t enough_lines = 500;
    auto lines = split(start, '\n');
    // What follows the last line end is an unfinished line.
    if (lines.size() > 1) lines.pop_back();
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    const auto is_comment = [](std::string_view line) { return line.starts_with('#'); };
    if (!std::ranges::all_of(lines, is_comment)) std::erase_if(lines, is_comment);
    if (lines.size() > enough_lines) lines.resize(enough_lines);

    if (support(lines, '\t') > 0) return '\t';
    const std::size_t semicolons = support(lines, ';');
    const std::size_t commas = support(lines, ',');
    // A tie is most likely a table with decimal commas.
    if (semicolons + commas > 0) return semicolons >= commas ? ';' : ',';
    return support(lines, ' ') > 0 ? ' ' : '\t';
}
}  // namespace plasmob
