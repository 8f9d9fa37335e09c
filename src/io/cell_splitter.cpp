#include "plasmob/io/cell_splitter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "plasmob/base/scratch.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/limits.hpp"

namespace plasmob {
namespace {
/// Also without the no-break spaces that come with text pasted from the web.
std::string_view trim_cell(std::string_view cell) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    while ((cell = trim(cell)).starts_with(no_break_space)) cell.remove_prefix(no_break_space.size());
    while ((cell = trim(cell)).ends_with(no_break_space)) cell.remove_suffix(no_break_space.size());
    return cell;
}

void check_width(std::size_t columns, const LineReader& source) {
    if (columns > limits::columns)
        source.fail(fmt::format("the row has more than the limit of {} columns", limits::columns));
}
}  // namespace

// Looks at eight bytes at a time: with cells this short, a search for each tab would be a third of `bin`.
CellSpan CellSplitter::split_verbatim(std::string_view line, const LineReader& source) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t low_bits = 0x7F * ones;
    const std::uint64_t separators = static_cast<unsigned char>(separator_) * ones;
    if (line.size() >= limits::columns) check_width(std::ranges::count(line, separator_) + 1, source);
    std::string_view* const cells = room_in(cells_, std::min(line.size() + 1, limits::columns));
    std::size_t count = 0;
    std::size_t start = 0;
    const auto end_cell = [&](std::size_t end) {
        cells[count++] = {line.data() + start, end - start};
        start = end + 1;
    };
    std::size_t place = 0;
    for (; place + 8 <= line.size(); place += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, line.data() + place, 8);
        word ^= separators;
        // The top bit of each byte that is now zero.
        for (auto ends = ~(((word & low_bits) + low_bits) | word | low_bits); ends != 0; ends &= ends - 1)
            end_cell(place + std::countr_zero(ends) / 8);
    }
    for (; place < line.size(); ++place) {
        if (line[place] == separator_) end_cell(place);
    }
    end_cell(line.size());
    return {cells, count};
}

CellSpan CellSplitter::split(std::string_view line, LineReader& source) {
    if (separator_ == ' ') line = trim(line);
    const bool is_plain = separator_ != ' ' && !line.contains('"');
    const CellSpan cells = is_plain ? split_verbatim(line, source) : split_quoted(line, source);
    std::ranges::transform(cells, cells_.begin(), trim_cell);
    return cells;
}

CellSpan CellSplitter::split_quoted(std::string_view line, LineReader& source) {
    unquoted_.clear();
    cell_ends_.clear();
    for (bool more = true; more; check_width(cell_ends_.size(), source)) {
        while (line.starts_with(' ')) line.remove_prefix(1);
        const std::size_t first_line = source.line_number();
        if (line.starts_with('"')) {
            line.remove_prefix(1);
            take_quoted(line, source);
        }
        std::string_view rest;
        more = take_cell(line, rest);
        // Two stray quotes would otherwise swallow the rows between them.
        if (source.line_number() != first_line && !trim(rest).empty())
            source.fail(fmt::format("the quote that opens on line {} is not closed properly", first_line));
        unquoted_ += rest;
        cell_ends_.push_back(unquoted_.size());
    }
    cells_.clear();
    std::size_t start = 0;
    for (const std::size_t end : cell_ends_) {
        cells_.push_back(std::string_view(unquoted_).substr(start, end - start));
        start = end;
    }
    return cells_;
}

/// Takes a cell's text from after its opening quote to its closing one, which may be on a later line.
void CellSplitter::take_quoted(std::string_view& line, LineReader& source) {
    const std::size_t first_line = source.line_number();
    while (true) {
        const std::size_t quote = line.find('"');
        unquoted_ += line.substr(0, quote);
        if (quote != std::string_view::npos) {
            line.remove_prefix(quote + 1);
            if (!line.starts_with('"')) return;
            unquoted_ += '"';
            line.remove_prefix(1);
            continue;
        }
        const auto more = source.next();
        if (!more || unquoted_.size() > limits::line_bytes)
            source.fail(fmt::format("the quote that opens on line {} is never closed", first_line));
        unquoted_ += ' ';
        line = *more;
    }
}

/// Takes the text up to the next separator off `line`; false if that was the last cell.
bool CellSplitter::take_cell(std::string_view& line, std::string_view& cell) const {
    const std::size_t end = separator_ == ' ' ? line.find_first_of(" \t") : line.find(separator_);
    cell = line.substr(0, end);
    if (end == std::string_view::npos) return false;
    line.remove_prefix(end + 1);
    if (separator_ == ' ') line = trim(line);
    return separator_ != ' ' || !line.empty();
}
}  // namespace plasmob
