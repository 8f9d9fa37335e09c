#include "plasmob/io/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/cell_splitter.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/table_separator.hpp"

namespace plasmob {
namespace {
char choose_separator(LineReader& lines) {
    constexpr std::size_t sniffed_bytes = std::size_t{1} << 16;
    // Excel's way to name the separator.
    const std::string_view hint = lines.peek(6);
    if (hint.size() != 6 || !hint.starts_with("sep=") || !hint.ends_with('\n') || hint[4] == '\n')
        return find_separator(lines.peek(sniffed_bytes));
    const char separator = hint[4];
    lines.skip(hint.size(), 1);
    return separator;
}

/// Which cells of a row hold text, up to the last that does.
struct RowShape {
    std::size_t line_number;
    std::vector<bool> filled = {};

    RowShape(std::size_t line, CellSpan row) : line_number(line) {
        for (const auto cell : row) filled.push_back(!cell.empty());
        while (!filled.empty() && !filled.back()) filled.pop_back();
    }

    [[nodiscard]] bool fills(std::span<const std::size_t> columns) const {
        return std::ranges::count(filled, true) > 1 && std::ranges::all_of(columns, [&](std::size_t column) {
                   return column < filled.size() && filled[column];
               });
    }
};
}  // namespace

struct TableReader::State {
    LineReader lines;
    Dialect dialect;
    CellSplitter splitter;
    CellSpan row = {};
    std::optional<TableHeader> header = {};
    std::vector<std::string_view> padded_row = {};
    /// Of those that are not comments.
    std::vector<RowShape> first_rows = {};

    void align_row() {
        row = header->align(row, lines);
        if (row.size() >= header->names().size()) return;
        padded_row.assign(row.begin(), row.end());
        padded_row.resize(header->names().size());
        row = padded_row;
    }
};

TableReader::TableReader(LineReader lines, Dialect dialect) {
    const char separator = dialect == Dialect::verbatim ? '\t' : choose_separator(lines);
    state_ = std::make_unique<State>(State{std::move(lines), dialect, CellSplitter(separator)});
}

TableReader::~TableReader() = default;

bool TableReader::next() {
    State& state = *state_;
    while (const auto line = state.lines.next()) {
        state.row = state.dialect == Dialect::verbatim ? state.splitter.split_verbatim(*line, state.lines)
                                                       : state.splitter.split(*line, state.lines);
        if (std::ranges::all_of(state.row, [](auto cell) { return trim(cell).empty(); })) continue;
        if (state.header) {
            // Tables that were joined end to end repeat their header.
            if (std::ranges::equal(state.row, state.header->names())) continue;
            state.align_row();
        } else if (state.first_rows.size() < limits::title_lines && !state.row[0].starts_with('#')) {
            state.first_rows.emplace_back(state.lines.line_number(), state.row);
        }
        return true;
    }
    state.row = {};
    return false;
}

CellSpan TableReader::row() const {
    return state_->row;
}

char TableReader::separator() const {
    return state_->splitter.separator();
}

void TableReader::read_header(std::initializer_list<std::string_view> names) {
    std::vector<std::string_view> fewest_missing(names);
    std::size_t rows = 0;
    for (; rows <= limits::title_lines && next(); ++rows) {
        std::vector<std::string_view> missing(names);
        std::erase_if(missing, [&](std::string_view name) { return has_column(row(), name); });
        if (missing.empty()) {
            take_header();
            std::vector<std::size_t> columns;
            for (const auto name : names) columns.push_back(column(name).value());
            return refuse_data_above(columns);
        }
        if (missing.size() < fewest_missing.size()) fewest_missing = missing;
    }
    if (fewest_missing.empty()) throw UserError(fmt::format("{}: the table is empty", source().name()));
    std::string needed;
    for (const auto name : names) needed += fmt::format("{}{}", needed.empty() ? "" : ", ", name);
    if (rows > limits::title_lines && fewest_missing.size() == names.size())
        needed += fmt::format("; {}", keep_header_first);
    throw UserError(fmt::format("{}: found no column '{}'; the table needs a header line that names: {}",
                                source().name(), fewest_missing.front(), needed));
}

void TableReader::take_header() {
    state_->header.emplace(row());
}

std::optional<std::size_t> TableReader::column(std::string_view name) const {
    return state_->header ? state_->header->find(name, source()) : std::nullopt;
}

void TableReader::refuse_data_above(std::span<const std::size_t> columns) const {
    for (const RowShape& above : state_->first_rows) {
        if (above.line_number == source().line_number()) return;
        if (above.filled.size() > row().size() || !above.fills(columns)) continue;
        source().fail(
            fmt::format("this is the header, but line {} above it looks like a row; {}, or put # "
                        "before a title",
                        above.line_number, keep_header_first));
    }
}

const LineReader& TableReader::source() const {
    return state_->lines;
}
}  // namespace plasmob
