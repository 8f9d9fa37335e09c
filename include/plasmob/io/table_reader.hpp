#pragma once
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>

#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/table_header.hpp"

namespace plasmob {
/// What to tell a user whose header may have been sorted in among the rows.
inline constexpr std::string_view keep_header_first =
    "keep the header on top when sorting, as `(head -n 1 FILE; tail -n +2 FILE | sort)` does";

/// Streams a table as a program or a spreadsheet saves it: tabs, commas, semicolons or spaces between cells,
/// quotes, stray spaces, empty rows, and a title above the header. Every member may throw UserError.
class TableReader {
public:
    /// In a `verbatim` table, as plasmob writes them, tabs part the cells and every other byte is a cell's.
    enum class Dialect { any, verbatim };

    explicit TableReader(LineReader lines, Dialect dialect = Dialect::any);
    ~TableReader();
    TableReader(const TableReader&) = delete;
    TableReader& operator=(const TableReader&) = delete;

    /// Moves to the next row that is not empty; false at the end.
    bool next();
    /// The cells of the current row, valid until next().
    [[nodiscard]] CellSpan row() const;
    [[nodiscard]] char separator() const;

    /// Takes the first row that holds all of `names` as the header. Throws UserError when there is none, and
    /// as refuse_data_above() does.
    void read_header(std::initializer_list<std::string_view> names);
    /// Takes the current row as the header. After it, next() aligns rows with it and pads short ones.
    void take_header();
    /// Where the header has `name`.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;

    /// For when the current row is the first header. Throws UserError if a row above it is no title: if it
    /// would fit under the header, with text in all these `columns`.
    void refuse_data_above(std::span<const std::size_t> columns) const;

    /// For the file's name, and for fail() at the current row.
    [[nodiscard]] const LineReader& source() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};
}  // namespace plasmob
