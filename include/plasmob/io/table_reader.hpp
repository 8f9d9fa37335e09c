#pragma once
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "plasmob/io/line_reader.hpp"

namespace plasmob {
/// Streams a table as a program or a spreadsheet saves it: tabs, commas, semicolons or spaces between cells,
/// quotes, stray spaces, empty rows, and a title above the header. Every member may throw UserError.
class TableReader {
public:
    explicit TableReader(LineReader lines);
    ~TableReader();
    TableReader(const TableReader&) = delete;
    TableReader& operator=(const TableReader&) = delete;

    /// Moves to the next row that is not empty; false at the end.
    bool next();
    /// The cells of the current row, valid until next().
    [[nodiscard]] std::span<const std::string_view> row() const;

    /// Skips to the first row that holds all of `names`, in any letter case, and takes it as the header.
    /// Throws UserError, naming the missing column, when there is none. After it, next() pads short rows
    /// with empty cells.
    void read_header(std::initializer_list<std::string_view> names);
    /// Where the header has `name`, in any letter case.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;

    /// For the file's name, and for fail() at the current row.
    [[nodiscard]] const LineReader& source() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};
}  // namespace plasmob
