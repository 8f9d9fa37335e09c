#include "plasmob/io/table_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob {
bool names_column(std::string_view cell, std::string_view name) {
    if (cell.size() < name.size()) return false;
    // R turns `#id` into `X.id`, and `non-mob` into `non.mob`.
    const auto same = [&](std::string_view text) {
        const auto plain = [](char letter) {
            return letter == '-' || letter == '.' || letter == ' ' ? '_' : lower_case(letter);
        };
        return std::ranges::equal(trim(text), name, {}, plain, plain);
    };
    return same(cell) || (cell.starts_with('#') && same(cell.substr(1))) ||
           (cell.starts_with("X.") && same(cell.substr(2)));
}

bool has_column(CellSpan row, std::string_view name) {
    return std::ranges::any_of(row, [&](std::string_view cell) { return names_column(cell, name); });
}

bool is_missing(std::string_view cell) {
    return is_any_of(cell, {"", "NA", "<NA>", "N/A", "#N/A", "#NA", "NaN", "NULL"});
}

std::optional<std::size_t> TableHeader::find(std::string_view name, const LineReader& source) const {
    const auto matches = [&](std::string_view cell) { return names_column(cell, name); };
    const auto found = std::ranges::find_if(names_, matches);
    if (found == names_.end()) return std::nullopt;
    if (std::any_of(found + 1, names_.end(), matches)) {
        throw UserError(
            fmt::format("{}: two columns are named '{}'; rename or remove one", source.name(), name));
    }
    return found - names_.begin();
}

CellSpan TableHeader::align(CellSpan row, const LineReader& source) {
    const auto may_have_row_name = [&] {
        return row.size() == names_.size() + 1 && parse_number<std::size_t>(row[0]);
    };
    if (!has_row_names_) has_row_names_ = may_have_row_name() && !row.back().empty();
    if (*has_row_names_) {
        if (may_have_row_name()) return row.subspan(1);
        source.fail(
            "the first row has one cell more than the header, as with R's row names, but this one has not; "
            "put cells that hold the separator in quotes");
    }
    if (row.size() > names_.size() &&
        !std::ranges::all_of(row.subspan(names_.size()), &std::string_view::empty)) {
        source.fail(
            fmt::format("the row has {} cells but its header has {}; put cells that hold the separator in "
                        "quotes, and save from R with row.names=FALSE",
                        row.size(), names_.size()));
    }
    return row;
}
}  // namespace plasmob
