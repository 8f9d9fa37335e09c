#include "plasmob/io/table_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <utility>

// Small counts and scores are most of a table. Looking their digits up, with no branch on how many there are,
// prints them several times faster than to_chars.
namespace plasmob {
namespace {
/// Of any 64-bit integer, and of any double with up to 80 decimals.
constexpr std::size_t longest_integer = 20;
constexpr std::size_t longest_number = 400;

/// The digits of each number below 1,000, and then how many they are.
constexpr auto small_integers = [] {
    std::array<std::array<char, 4>, 1000> all{};
    for (int value = 0; value < std::ssize(all); ++value) {
        const int digits = value < 10 ? 1 : value < 100 ? 2 : 3;
        for (int place = digits, rest = value; place-- > 0; rest /= 10)
            all[value][place] = static_cast<char>('0' + rest % 10);
        all[value].back() = static_cast<char>(digits);
    }
    return all;
}();

template <class Integer>
char* print_integer(char* out, Integer value) {
    if (static_cast<std::uint64_t>(value) >= small_integers.size())
        return std::to_chars(out, out + longest_integer, value).ptr;
    std::memcpy(out, small_integers[value].data(), 4);
    return out + small_integers[value].back();
}

/// `0.00` to `1.99`.
constexpr auto score_starts = [] {
    std::array<std::array<char, 4>, 200> all{};
    for (int value = 0; value < std::ssize(all); ++value)
        all[value] = {static_cast<char>('0' + value / 100), '.', static_cast<char>('0' + value / 10 % 10),
                      static_cast<char>('0' + value % 10)};
    return all;
}();

[[gnu::noinline]] char* print_any_number(char* out, double value, int decimals) {
    const auto [end, error] =
        std::to_chars(out, out + longest_number, value, std::chars_format::fixed, decimals);
    if (error != std::errc{}) throw std::logic_error("too many decimals");
    const bool is_negative_zero =
        *out == '-' && std::string_view(out, end - out).find_first_not_of("-0.") == std::string_view::npos;
    return is_negative_zero ? std::copy(out + 1, end, out) : end;
}

inline char* print_number(char* out, double value, int decimals) {
    if (std::isnan(value)) return std::copy_n("NA", 2, out);
    if (decimals != 4 || value < 0 || value > 1.5) return print_any_number(out, value, decimals);
    const double scaled = value * 10'000;
    const std::uint32_t rounded = (static_cast<std::uint32_t>(2 * scaled) + 1) / 2;
    // So near a tie, the rounding of the product could matter.
    if (std::abs(scaled - rounded) > 0.49999) return print_any_number(out, value, decimals);
    std::memcpy(out, score_starts[rounded / 100].data(), 4);
    std::memcpy(out + 4, &score_starts[rounded % 100][2], 2);
    return out + 6;
}
}  // namespace

char* TableWriter::room(std::size_t bytes) {
    if (used_ + bytes > buffer_.size()) buffer_.resize(used_ + bytes + std::min<std::size_t>(used_, 8192));
    return &buffer_[used_];
}

TableWriter& TableWriter::keep(const char* end) {
    used_ = end - buffer_.data();
    return *this;
}

char* TableWriter::start_cell(std::size_t bytes) {
    char* const out = room(1 + bytes);
    *out = separator_;
    return std::exchange(row_started_, true) ? out + 1 : out;
}

template <class Value, class Print>
TableWriter& TableWriter::cells(std::span<const Value> values, std::size_t longest, const Print& print) {
    if (values.empty()) return *this;
    char* out = start_cell(values.size() * (longest + 1));
    for (const char separator = separator_; const Value value : values) {
        out = print(out, value);
        *out++ = separator;
    }
    return keep(out - 1);
}

TableWriter& TableWriter::text(std::string_view value) {
    char* out = start_cell(2 * value.size() + 2);
    const auto breaks_row = [separator = separator_](char byte) {
        return byte == separator || byte == '\n' || byte == '\r';
    };
    if (separator_ == '\t') return keep(std::ranges::replace_copy_if(value, out, breaks_row, ' ').out);
    if (std::ranges::none_of(value, breaks_row) && !value.contains('"'))
        return keep(std::ranges::copy(value, out).out);
    *out++ = '"';
    for (const char byte : value) out = std::fill_n(out, byte == '"' ? 2 : 1, byte);
    *out++ = '"';
    return keep(out);
}

TableWriter& TableWriter::text_or_na(std::string_view value) {
    return value.empty() ? na() : text(value);
}

TableWriter& TableWriter::integer(std::int64_t value) {
    return keep(print_integer(start_cell(longest_integer), value));
}

TableWriter& TableWriter::number(std::optional<double> value, int decimals) {
    return value ? keep(print_number(start_cell(longest_number), *value, decimals)) : na();
}

TableWriter& TableWriter::integers(std::span<const std::uint64_t> values) {
    return cells(values, longest_integer,
                 [](char* out, std::uint64_t value) { return print_integer(out, value); });
}

TableWriter& TableWriter::numbers(std::span<const double> values, int decimals) {
    return cells(values, longest_number,
                 [decimals](char* out, double value) { return print_number(out, value, decimals); });
}

TableWriter& TableWriter::na() {
    return keep(std::copy_n("NA", 2, start_cell(2)));
}

void TableWriter::end_row() {
    keep(std::fill_n(room(1), 1, '\n'));
    row_started_ = false;
}

void TableWriter::clear() {
    used_ = 0;
    row_started_ = false;
}
}  // namespace plasmob
