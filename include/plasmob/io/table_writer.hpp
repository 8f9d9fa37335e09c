#pragma once
#include <array>
#include <cstdint>
#include <optional>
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
    TableWriter& na();
    void end_row();

    [[nodiscard]] const std::string& rows() const;
    void clear();

private:
    /// Where a cell of up to 20 bytes may be written.
    char* start_cell();
    TableWriter& end_cell(const char* end);
    void unstage() const;

    char separator_;
    bool row_started_ = false;
    mutable std::string rows_;
    /// Numbers gather here, since appending each to the string would cost more than formatting it.
    std::array<char, 256> stage_{};
    mutable std::size_t staged_ = 0;
};
}  // namespace plasmob
