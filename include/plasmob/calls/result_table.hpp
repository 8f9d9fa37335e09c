#pragma once
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "plasmob/io/table_reader.hpp"

namespace plasmob {
/// Streams the rows of any table that plasmob writes, or of several joined end to end, in which each header
/// describes the rows below it. Every member may throw UserError.
class ResultTable {
public:
    /// The tables of `bin` and `recon` are `classify`, `trans` or `mob` tables with further columns.
    enum class Kind { classify, trans, mob, iea, windows, profile };

    /// Whether the unread text of `lines` looks like such a table, and so not like sequences.
    [[nodiscard]] static bool starts(LineReader& lines);

    /// Reads up to the first header, and refuses rows above it.
    explicit ResultTable(LineReader lines);

    /// Moves to the next row that is not a header; false at the end.
    bool next();

    /// How many headers have been read: none in an empty file. Columns move only when this changes.
    [[nodiscard]] std::size_t headers() const { return headers_; }
    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] std::span<const std::string> header() const { return header_.names(); }
    [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
    [[nodiscard]] std::size_t column(std::string_view name) const;

    /// Cells of the current row, valid until next().
    [[nodiscard]] std::string_view text(std::size_t column) const { return row_[column]; }
    /// In a profile, the class.
    [[nodiscard]] std::string_view id() const { return row_[id_column_]; }
    [[nodiscard]] std::string_view sample() const { return row_[sample_column_]; }
    /// Empty for NA.
    [[nodiscard]] std::string_view text_or_empty(std::size_t column) const {
        return row_[column] == "NA" ? std::string_view() : row_[column];
    }
    [[nodiscard]] std::size_t count(std::size_t column) const;
    /// A number from 0 to 1, or nothing for NA.
    [[nodiscard]] std::optional<float> share(std::size_t column) const {
        // Nearly every number in a table is `0.` and four digits, and this reads those several times faster.
        const std::string_view cell = row_[column];
        if (cell.size() == 6 && cell.starts_with("0.")) {
            const auto digit = [&](std::size_t place) -> unsigned { return cell[place] - '0'; };
            if (std::max({digit(2), digit(3), digit(4), digit(5)}) < 10)
                return static_cast<float>(digit(2) * 1000 + digit(3) * 100 + digit(4) * 10 + digit(5)) /
                       10'000;
        }
        if (text_or_empty(column).empty()) return std::nullopt;
        return parse_share(column);
    }

    /// A number from 0 up, such as a depth, or nothing for NA.
    [[nodiscard]] std::optional<float> amount(std::size_t column) const;

    /// Reports that a cell of the current row is not `expected`, such as "a whole number".
    [[noreturn]] void reject(std::size_t column, std::string_view expected) const;
    [[nodiscard]] const LineReader& source() const { return table_.source(); }

private:
    bool take_header();
    [[nodiscard]] std::string_view id_name() const { return kind_ == Kind::profile ? "class" : "id"; }
    /// Negative for text that is no number.
    [[nodiscard]] float parse_decimal(std::size_t column) const;
    [[nodiscard]] float parse_share(std::size_t column) const;

    TableReader table_;
    TableHeader header_;
    CellSpan row_;
    std::size_t headers_ = 0;
    std::size_t id_column_ = 0;
    std::size_t sample_column_ = 0;
    Kind kind_ = Kind::mob;
};
}  // namespace plasmob
