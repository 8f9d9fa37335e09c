#include "plasmob/io/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/table_separator.hpp"

namespace plasmob {
namespace {
constexpr std::size_t sniffed_bytes = std::size_t{1} << 16;

/// Headers are often written as comments.
bool names_column(std::string_view cell, std::string_view name) {
    return equal_ignoring_case(cell, name) ||
           (cell.starts_with('#') && equal_ignoring_case(trim(cell.substr(1)), name));
}

/// Also without the no-break spaces that come with text pasted from the web.
std::string_view trim_cell(std::string_view cell) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    while ((cell = trim(cell)).starts_with(no_break_space)) cell.remove_prefix(no_break_space.size());
    while ((cell = trim(cell)).ends_with(no_break_space)) cell.remove_suffix(no_break_space.size());
    return cell;
}
}  // namespace

struct TableReader::State {
    LineReader lines;
    char separator = '\t';
    std::vector<std::string_view> cells = {};
    std::vector<std::string> header = {};
    /// The cells of a row that has quotes, end to end, and where each ends.
    std::string unquoted = {};
    std::vector<std::size_t> cell_ends = {};

    void choose_separator() {
        // Excel's way to name the separator.
        const std::string_view hint = lines.peek(6);
        if (hint.size() == 6 && hint.starts_with("sep=") && hint.ends_with('\n') && hint[4] != '\n') {
            separator = hint[4];
            lines.skip(hint.size(), 1);
        } else {
            separator = find_separator(lines.peek(sniffed_bytes));
        }
    }

    void check_width(std::size_t columns) const {
        if (columns > limits::columns)
            lines.fail(fmt::format("the row has more than the limit of {} columns", limits::columns));
    }

    /// Takes the text up to the next separator off `line`; false if that was the last cell.
    bool take_cell(std::string_view& line, std::string_view& cell) const {
        const std::size_t end = separator == ' ' ? line.find_first_of(" \t") : line.find(separator);
        cell = line.substr(0, end);
        if (end == std::string_view::npos) return false;
        line.remove_prefix(end + 1);
        if (separator == ' ') line = trim(line);
        return separator != ' ' || !line.empty();
    }

    void split_plain(std::string_view line) {
        for (bool more = true; more; check_width(cells.size())) {
            std::string_view cell;
            more = take_cell(line, cell);
            cells.push_back(trim_cell(cell));
        }
    }

    /// Takes a cell's text from after its opening quote to its closing one, which may be on a later line.
    void take_quoted(std::string_view& line) {
        const std::size_t first_line = lines.line_number();
        while (true) {
            const std::size_t quote = line.find('"');
            unquoted += line.substr(0, quote);
            if (quote != std::string_view::npos) {
                line.remove_prefix(quote + 1);
                if (!line.starts_with('"')) return;
                unquoted += '"';
                line.remove_prefix(1);
                continue;
            }
            const auto more = lines.next();
            if (!more || unquoted.size() > limits::line_bytes) {
                lines.fail(fmt::format("the quote that opens on line {} is never closed", first_line));
            }
            unquoted += ' ';
            line = *more;
        }
    }

    void split_quoted(std::string_view line) {
        unquoted.clear();
        cell_ends.clear();
        for (bool more = true; more; check_width(cell_ends.size())) {
            while (line.starts_with(' ')) line.remove_prefix(1);
            const std::size_t first_line = lines.line_number();
            if (line.starts_with('"')) {
                line.remove_prefix(1);
                take_quoted(line);
            }
            std::string_view rest;
            more = take_cell(line, rest);
            // Two stray quotes would otherwise swallow the rows between them.
            if (lines.line_number() != first_line && !trim(rest).empty()) {
                lines.fail(fmt::format("the quote that opens on line {} is not closed properly", first_line));
            }
            unquoted += rest;
            cell_ends.push_back(unquoted.size());
        }
        std::size_t start = 0;
        for (const std::size_t end : cell_ends) {
            cells.push_back(trim_cell(std::string_view(unquoted).substr(start, end - start)));
            start = end;
        }
    }

    void split_row(std::string_view line) {
        cells.clear();
        if (separator == ' ') line = trim(line);
        const bool has_quotes = line.find('"') != std::string_view::npos;
        has_quotes ? split_quoted(line) : split_plain(line);
    }
};

TableReader::TableReader(LineReader lines) : state_(std::make_unique<State>(State{std::move(lines)})) {
    state_->choose_separator();
}

TableReader::~TableReader() = default;

bool TableReader::next() {
    auto& cells = state_->cells;
    while (const auto line = state_->lines.next()) {
        state_->split_row(*line);
        if (std::ranges::all_of(cells, &std::string_view::empty)) continue;
        // Tables that were joined end to end repeat their header.
        if (std::ranges::equal(cells, state_->header)) continue;
        if (cells.size() < state_->header.size()) cells.resize(state_->header.size());
        return true;
    }
    cells.clear();
    return false;
}

std::span<const std::string_view> TableReader::row() const {
    return state_->cells;
}

void TableReader::read_header(std::initializer_list<std::string_view> names) {
    std::vector<std::string_view> fewest_missing(names);
    for (std::size_t rows = 0; rows <= limits::title_lines && next(); ++rows) {
        std::vector<std::string_view> missing(names);
        std::erase_if(missing, [&](std::string_view name) {
            return std::ranges::any_of(row(),
                                       [&](std::string_view cell) { return names_column(cell, name); });
        });
        if (missing.empty()) {
            state_->header.assign(row().begin(), row().end());
            return;
        }
        if (missing.size() < fewest_missing.size()) fewest_missing = missing;
    }
    if (fewest_missing.empty()) throw UserError(fmt::format("{}: the table is empty", source().name()));
    std::string needed;
    for (const auto name : names) needed += fmt::format("{}{}", needed.empty() ? "" : ", ", name);
    throw UserError(fmt::format("{}: found no column '{}'; the table needs a header line that names: {}",
                                source().name(), fewest_missing.front(), needed));
}

std::optional<std::size_t> TableReader::column(std::string_view name) const {
    const auto& header = state_->header;
    const auto matches = [&](std::string_view cell) { return names_column(cell, name); };
    const auto found = std::ranges::find_if(header, matches);
    if (found == header.end()) return std::nullopt;
    if (std::any_of(found + 1, header.end(), matches)) {
        throw UserError(
            fmt::format("{}: two columns are named '{}'; rename or remove one", source().name(), name));
    }
    return found - header.begin();
}

const LineReader& TableReader::source() const {
    return state_->lines;
}
}  // namespace plasmob
