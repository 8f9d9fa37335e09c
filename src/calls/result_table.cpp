#include "plasmob/calls/result_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/limits.hpp"

namespace plasmob {
namespace {
constexpr std::size_t header_search_bytes = 4096;
/// Far above any sequence's length, and low enough that sums weighted by it cannot overflow.
constexpr std::size_t largest_count = 1'000'000'000'000;
constexpr std::string_view profile_start = "sample\tlevel\tclass\t";

bool starts_as_written(LineReader& lines) {
    const auto start = lines.peek(4);
    if (start == "samp") return lines.peek(profile_start.size()) == profile_start;
    return start.starts_with("id\t") || start.starts_with("#id\t");
}

TableReader open_table(LineReader lines) {
    const auto dialect =
        starts_as_written(lines) ? TableReader::Dialect::verbatim : TableReader::Dialect::any;
    return TableReader(std::move(lines), dialect);
}

/// Whether `line` is as wide as a row of calls, and has a score or NA in it, as no line of GFA has.
bool looks_like_calls(std::string_view line) {
    constexpr std::size_t fewest_cells = 10;
    const auto cells = split(line, '\t');
    return cells.size() >= fewest_cells &&
           std::ranges::any_of(cells, [](auto cell) { return cell == "NA" || cell.starts_with("0."); });
}

/// Nothing unless `row` is a header.
std::optional<ResultTable::Kind> kind_named_by(CellSpan row) {
    using Kind = ResultTable::Kind;
    const auto has = [&](std::string_view name) { return has_column(row, name); };
    if (!has("sample")) return std::nullopt;
    if (has("level") && has("class") && has("bases")) return Kind::profile;
    if (!has("id")) return std::nullopt;
    if (has("start") && has("end")) return Kind::windows;
    if (!has("length")) return std::nullopt;
    if (has("origin") && has("plasmid_score")) return Kind::classify;
    return has("codons") ? Kind::iea : has("non-mob_score") ? Kind::mob : Kind::trans;
}
}  // namespace

bool ResultTable::starts(LineReader& lines) {
    if (starts_as_written(lines)) return true;
    const auto start = lines.peek(header_search_bytes);
    const auto before_records = start.substr(0, start.find_first_of(">@"));
    std::string lowered(before_records);
    std::ranges::transform(lowered, lowered.begin(), lower_case);
    return lowered.contains("chromosome_score") ||
           looks_like_calls(before_records.substr(0, before_records.find('\n')));
}

ResultTable::ResultTable(LineReader lines) : table_(open_table(std::move(lines))) {
    std::size_t rows = 0;
    for (; rows <= limits::title_lines && table_.next(); ++rows) {
        if (!take_header()) continue;
        const auto* size = kind_ == Kind::windows ? "end" : kind_ == Kind::profile ? "bases" : "length";
        table_.refuse_data_above(std::array{id_column_, sample_column_, column(size)});
        return;
    }
    if (rows == 0) return;
    throw UserError(
        fmt::format("{}: not a table that plasmob wrote: it does not start with a header that holds 'id', "
                    "'length' and 'sample'; {}",
                    source().name(), keep_header_first));
}

bool ResultTable::take_header() {
    const auto kind = kind_named_by(table_.row());
    if (!kind) return false;
    kind_ = *kind;
    CellSpan names = table_.row();
    while (names.back().empty()) names = names.first(names.size() - 1);
    header_ = TableHeader(names);
    id_column_ = column(id_name());
    sample_column_ = column("sample");
    ++headers_;
    return true;
}

bool ResultTable::next() {
    while (table_.next()) {
        row_ = table_.row();
        const bool may_be_header = row_.size() != header().size() || names_column(id(), id_name());
        if (may_be_header && take_header()) continue;
        row_ = header_.align(row_, source());
        if (row_.size() >= header().size()) return true;
        source().fail(fmt::format(
            "the row has {} cells but its header has {}; the table is cut short or damaged, so make it again",
            row_.size(), header().size()));
    }
    return false;
}

std::optional<std::size_t> ResultTable::find_column(std::string_view name) const {
    return header_.find(name, source());
}

std::size_t ResultTable::column(std::string_view name) const {
    if (const auto found = find_column(name)) return *found;
    throw UserError(
        fmt::format("{}: the table has no column '{}'; pass it with all the columns that plasmob wrote",
                    source().name(), name));
}

std::size_t ResultTable::count(std::size_t column) const {
    const std::string_view cell = row_[column];
    if (const auto value = parse_number<std::size_t>(cell); value && *value <= largest_count) return *value;
    // As R writes 1e+05 and pandas 12.0; but 12.000 may be twelve thousand.
    if (cell.ends_with(".0") || cell.contains("e+")) {
        const double value = parse_number<double>(cell).value_or(-1);
        if (value >= 0 && value <= largest_count && value == std::floor(value))
            return static_cast<std::size_t>(value);
    }
    reject(column, "a whole number up to 10^12");
}

float ResultTable::parse_decimal(std::size_t column) const {
    std::string cell(row_[column]);
    if (table_.separator() == ';') std::ranges::replace(cell, ',', '.');
    return parse_number<float>(cell).value_or(-1);
}

std::optional<float> ResultTable::amount(std::size_t column) const {
    if (text_or_empty(column).empty()) return std::nullopt;
    const float value = parse_decimal(column);
    if (!(value >= 0 && std::isfinite(value))) reject(column, "a number from 0 up with a decimal point");
    return value;
}

float ResultTable::parse_share(std::size_t column) const {
    const float value = parse_decimal(column);
    if (!(value >= 0 && value <= 1)) reject(column, "a number from 0 to 1 with a decimal point");
    return value;
}

void ResultTable::reject(std::size_t column, std::string_view expected) const {
    source().fail(fmt::format("column '{}' holds {}, which is not {}; pass the table as plasmob wrote it",
                              header()[column], excerpt(row_[column]), expected));
}
}  // namespace plasmob
