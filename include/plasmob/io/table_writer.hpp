#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plasmob {
/// Formats the rows of a table in memory, so that threads can do it and an OutputFile takes the result.
class TableWriter {
public:
    /// With a comma, cells that need it are quoted as RFC 4180 says.
    explicit TableWriter(char separator = '\t') : separator_(separator) {}

    /// In a tab-separated table, tabs and line ends within `value` become spaces.
    TableWriter& text(std::string_view value);
    /// NA when `value` is empty.
    TableWriter& text_or_na(std::string_view value);
    TableWriter& integer(std::int64_t value);
    /// Fixed-point, with a point in every locale; NA when there is no value or it is NaN.
    TableWriter& number(std::optional<double> value, int decimals);
    /// The same for a run of cells, and quicker than one at a time.
    TableWriter& integers(std::span<const std::uint64_t> values);
    TableWriter& numbers(std::span<const double> values, int decimals);
    TableWriter& na();
    void end_row();

    /// Valid until the writer changes or moves.
    [[nodiscard]] std::string_view rows() const { return {buffer_.data(), used_}; }
    void clear();

private:
    /// Where up to `bytes` may be written, of which keep() then takes those up to `end`.
    char* room(std::size_t bytes);
    TableWriter& keep(const char* end);
    /// Room for a cell, after its separator.
    char* start_cell(std::size_t bytes);
    template <class Value, class Print>
    TableWriter& cells(std::span<const Value> values, std::size_t longest, const Print& print);

    char separator_;
    bool row_started_ = false;
    /// Longer than the rows, since appending each cell to a string would cost more than formatting it.
    std::string buffer_;
    std::size_t used_ = 0;
};
}  // namespace plasmob
