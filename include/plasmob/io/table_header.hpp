#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/io/line_reader.hpp"

namespace plasmob {
using CellSpan = std::span<const std::string_view>;

/// Whether `cell` is `name` in any letter case, with or without a `#` before it, and with any of `_-.` or a
/// space between its words.
[[nodiscard]] bool names_column(std::string_view cell, std::string_view name);
[[nodiscard]] bool has_column(CellSpan row, std::string_view name);

/// Whether `cell` is empty, or what R, pandas, a database or a spreadsheet writes for a missing value.
[[nodiscard]] bool is_missing(std::string_view cell);

/// The names of a table's columns. Members throw UserError that names `source`.
class TableHeader {
public:
    TableHeader() = default;
    explicit TableHeader(CellSpan names) : names_(names.begin(), names.end()) {}

    [[nodiscard]] std::span<const std::string> names() const { return names_; }
    /// Refuses a name that two columns have.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name, const LineReader& source) const;

    /// The next row without the row name that R puts before it. Refuses a cell that no column is for.
    [[nodiscard]] CellSpan align(CellSpan row, const LineReader& source);

private:
    std::vector<std::string> names_;
    /// Known from the first row on.
    std::optional<bool> has_row_names_;
};
}  // namespace plasmob
