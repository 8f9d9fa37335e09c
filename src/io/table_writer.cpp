#include "plasmob/io/table_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace plasmob {
namespace {
constexpr std::array<double, 7> powers_of_ten = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
/// The digits and sign of any 64-bit integer.
constexpr std::size_t longest_number = 20;

/// Scores are most of a table, and integer arithmetic prints them several times faster than to_chars. Returns
/// their end; null for a number outside [0, 9) or so near a tie that the rounding of the product could
/// matter.
char* print_score(char* out, double value, int decimals) {
    if (decimals < 1 || decimals >= std::ssize(powers_of_ten) || !(value >= 0 && value < 9)) return nullptr;
    const double scaled = value * powers_of_ten[decimals];
    auto units = static_cast<std::uint32_t>(scaled);
    const double rest = scaled - units;
    if (std::abs(rest - 0.5) < 1e-6) return nullptr;
    units += rest > 0.5 ? 1 : 0;
    for (int place = decimals + 1; place > 1; --place, units /= 10)
        out[place] = static_cast<char>('0' + units % 10);
    out[0] = static_cast<char>('0' + units);
    out[1] = '.';
    return out + decimals + 2;
}
}  // namespace

char* TableWriter::start_cell() {
    if (staged_ + 1 + longest_number > stage_.size()) unstage();
    if (row_started_) stage_[staged_++] = separator_;
    row_started_ = true;
    return stage_.data() + staged_;
}

TableWriter& TableWriter::end_cell(const char* end) {
    staged_ = end - stage_.data();
    return *this;
}

void TableWriter::unstage() const {
    if (staged_ == 0) return;
    rows_.append(stage_.data(), staged_);
    staged_ = 0;
}

const std::string& TableWriter::rows() const {
    unstage();
    return rows_;
}

TableWriter& TableWriter::text(std::string_view value) {
    start_cell();
    unstage();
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
    char* const out = start_cell();
    if (value < 0 || value > 9) return end_cell(std::to_chars(out, out + longest_number, value).ptr);
    *out = static_cast<char>('0' + value);
    return end_cell(out + 1);
}

TableWriter& TableWriter::number(std::optional<double> value, int decimals) {
    if (!value || std::isnan(*value)) return na();
    if (const char* end = print_score(start_cell(), *value, decimals)) return end_cell(end);
    unstage();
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
    return end_cell(std::copy_n("NA", 2, start_cell()));
}

void TableWriter::end_row() {
    unstage();
    rows_ += '\n';
    row_started_ = false;
}

void TableWriter::clear() {
    rows_.clear();
    staged_ = 0;
    row_started_ = false;
}
}  // namespace plasmob
