#include "plasmob/io/table_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace plasmob {
namespace {
constexpr std::array<double, 7> powers_of_ten = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

/// Scores are most of a table, and integer arithmetic prints them several times faster than to_chars.
/// Declines large or negative numbers, and those so near a tie that the rounding of the product could matter.
bool append_small_number(std::string& rows, double value, int decimals) {
    if (decimals < 1 || decimals >= std::ssize(powers_of_ten) || !(value >= 0 && value < 1000)) return false;
    const double scaled = value * powers_of_ten[decimals];
    auto units = static_cast<std::uint32_t>(scaled);
    const double rest = scaled - units;
    if (std::abs(rest - 0.5) < 1e-6) return false;
    units += rest > 0.5 ? 1 : 0;
    std::array<char, 12> digits{};
    char* const end = digits.data() + digits.size();
    char* first = end;
    for (int place = 0; place <= decimals || units > 0; ++place, units /= 10) {
        if (place == decimals) *--first = '.';
        *--first = static_cast<char>('0' + units % 10);
    }
    rows.append(first, end - first);
    return true;
}
}  // namespace

void TableWriter::start_cell() {
    if (row_started_) rows_ += separator_;
    row_started_ = true;
}

TableWriter& TableWriter::text(std::string_view value) {
    start_cell();
    const auto breaks_row = [this](char byte) { return byte == separator_ || byte == '\n' || byte == '\r'; };
    if (separator_ == '\t') {
        rows_ += value;
        std::replace_if(rows_.end() - value.size(), rows_.end(), breaks_row, ' ');
    } else if (std::ranges::any_of(value, breaks_row) || value.find('"') != std::string_view::npos) {
        rows_ += '"';
        for (const char byte : value) rows_.append(byte == '"' ? 2 : 1, byte);
        rows_ += '"';
    } else {
        rows_ += value;
    }
    return *this;
}

TableWriter& TableWriter::text_or_na(std::string_view value) {
    return value.empty() ? na() : text(value);
}

TableWriter& TableWriter::integer(std::int64_t value) {
    start_cell();
    std::array<char, 20> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    rows_.append(digits.data(), end - digits.data());
    return *this;
}

TableWriter& TableWriter::number(std::optional<double> value, int decimals) {
    if (!value || std::isnan(*value)) return na();
    start_cell();
    if (append_small_number(rows_, *value, decimals)) return *this;
    std::array<char, 400> digits{};
    const auto [end, error] = std::to_chars(digits.data(), digits.data() + digits.size(), *value,
                                            std::chars_format::fixed, decimals);
    if (error != std::errc{}) throw std::logic_error("too many decimals");
    std::string_view printed(digits.data(), end - digits.data());
    if (printed.starts_with('-') && printed.find_first_not_of("-0.") == std::string_view::npos) {
        printed.remove_prefix(1);
    }
    rows_ += printed;
    return *this;
}

TableWriter& TableWriter::na() {
    start_cell();
    rows_ += 'N';
    rows_ += 'A';
    return *this;
}

void TableWriter::end_row() {
    rows_ += '\n';
    row_started_ = false;
}

void TableWriter::clear() {
    rows_.clear();
    row_started_ = false;
}
}  // namespace plasmob
