#include "plasmob/calls/result_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/limits.hpp"

namespace plasmob {
namespace {
constexpr std::size_t header_search_bytes = 4096;
/// Far above any sequence's length, and low enough that sums weighted by it cannot overflow.
constexpr std::size_t largest_count = 1'000'000'000'000;

bool starts_as_written(LineReader& lines) {
    const auto start = lines.peek(4);
    return start.starts_with("id\t") || start.starts_with("#id\t");
}

/// Looks at eight bytes at a time: with cells this short, a search for each tab would be a third of `bin`.
std::span<const std::string_view> split_at_tabs(std::string_view line, std::vector<std::string_view>& cells) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t low_bits = 0x7F * ones;
    cells.resize(std::max(cells.size(), std::min(line.size(), limits::columns) + 1));
    std::size_t count = 0;
    std::size_t start = 0;
    const auto end_cell = [&](std::size_t end) {
        cells[count++] = {line.data() + start, end - start};
        start = end + 1;
    };
    std::size_t place = 0;
    for (; place + 8 <= line.size() && count + 16 < limits::columns; place += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, line.data() + place, 8);
        word ^= '\t' * ones;
        // The top bit of each byte that is now zero.
        for (auto tabs = ~(((word & low_bits) + low_bits) | word | low_bits); tabs != 0; tabs &= tabs - 1)
            end_cell(place + std::countr_zero(tabs) / 8);
    }
    for (; place < line.size() && count < limits::columns; ++place) {
        if (line[place] == '\t') end_cell(place);
    }
    end_cell(line.size());
    return std::span(cells).first(count);
}
}  // namespace

bool ResultTable::starts(LineReader& lines) {
    if (starts_as_written(lines)) return true;
    const auto start = lines.peek(header_search_bytes);
    const auto before_records = start.substr(0, start.find_first_of(">@"));
    return before_records.find("chromosome_score") != std::string_view::npos ||
           before_records.find("CHROMOSOME_SCORE") != std::string_view::npos;
}

ResultTable::ResultTable(LineReader lines) {
    if (starts_as_written(lines)) {
        lines_.emplace(std::move(lines));
    } else {
        saved_.emplace(std::move(lines));
    }
    bool empty = true;
    for (std::size_t row = 0; row <= limits::title_lines && next_row(); ++row) {
        empty = false;
        if (take_header()) return;
    }
    if (!empty) {
        throw UserError(
            fmt::format("{}: not a table from plasmob trans, mob, bin or iea; its header must start with "
                        "'id' and hold 'length' and 'sample'",
                        source().name()));
    }
}

bool ResultTable::next_row() {
    if (saved_) {
        const bool more = saved_->next();
        row_ = saved_->row();
        return more;
    }
    while (const auto line = lines_->next()) {
        row_ = split_at_tabs(*line, cells_);
        if (!trim(*line).empty()) return true;
    }
    return false;
}

bool ResultTable::take_header() {
    const auto has = [&](std::string_view name) {
        return std::ranges::any_of(row_, [&](auto cell) { return equal_ignoring_case(trim(cell), name); });
    };
    if (row_[0].size() > 3 || !(equal_ignoring_case(row_[0], "id") || row_[0] == "#id")) return false;
    if (!has("sample")) return false;
    if (has("start") && has("end")) {
        kind_ = Kind::windows;
    } else if (has("length") && has("origin") && has("plasmid_score")) {
        kind_ = Kind::classify;
    } else if (has("length")) {
        kind_ = has("codons") ? Kind::iea : has("non-mob_score") ? Kind::mob : Kind::trans;
    } else {
        return false;
    }
    header_.assign(row_.begin(), row_.end());
    while (header_.back().empty()) header_.pop_back();
    sample_column_ = column("sample");
    ++headers_;
    return true;
}

bool ResultTable::next() {
    while (next_row()) {
        if (take_header()) continue;
        if (row_.size() < header_.size() || (row_.size() > header_.size() && !row_[header_.size()].empty())) {
            source().fail(
                fmt::format("the row has {} cells but its header has {}; the table is cut short or "
                            "damaged, so make it again",
                            row_.size(), header_.size()));
        }
        return true;
    }
    return false;
}

std::optional<std::size_t> ResultTable::find_column(std::string_view name) const {
    for (std::size_t column = 0; column < header_.size(); ++column) {
        if (equal_ignoring_case(trim(header_[column]), name)) return column;
    }
    return std::nullopt;
}

std::size_t ResultTable::column(std::string_view name) const {
    if (const auto found = find_column(name)) return *found;
    throw UserError(
        fmt::format("{}: the table has no column '{}'; pass it with all the columns that plasmob wrote",
                    source().name(), name));
}

std::size_t ResultTable::count(std::size_t column) const {
    const auto value = parse_number<std::size_t>(row_[column]);
    if (!value || *value > largest_count) reject(column, "a whole number up to 10^12");
    return *value;
}

float ResultTable::parse_share(std::size_t column) const {
    const float value = parse_number<float>(row_[column]).value_or(-1);
    if (!(value >= 0 && value <= 1)) reject(column, "a number from 0 to 1 with a decimal point");
    return value;
}

void ResultTable::reject(std::size_t column, std::string_view expected) const {
    source().fail(fmt::format("column '{}' holds {}, which is not {}; pass the table as plasmob wrote it",
                              header_[column], excerpt(row_[column]), expected));
}
}  // namespace plasmob
