#include "plasmob/iea/group_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "plasmob/base/text.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
constexpr std::size_t last_header_row = 10;

struct Columns {
    std::size_t id = 0;
    std::size_t label = 1;
};

/// Nothing unless `row` is a header with a column `id`.
std::optional<Columns> columns_named_by(std::span<const std::string_view> row) {
    const auto place = [&](std::string_view name) -> std::size_t {
        return std::ranges::find_if(row, [&](auto cell) { return equal_ignoring_case(cell, name); }) -
               row.begin();
    };
    const std::size_t id = place("id");
    if (id == row.size()) return std::nullopt;
    for (const std::string_view name : {"label", "class", "group"}) {
        if (place(name) < row.size()) return Columns{id, place(name)};
    }
    return Columns{id, id == 0 ? 1U : 0U};
}
}  // namespace

GroupLabels read_group_labels(LineReader lines, const std::string& label_column) {
    TableReader table(std::move(lines));
    std::optional<Columns> named;
    if (!label_column.empty()) {
        table.read_header({label_column});
        const std::size_t label = table.column(label_column).value();
        named = Columns{table.column("id").value_or(label == 0 ? 1 : 0), label};
    }
    // Any other header, like a title, is taken for the label of an id that no record has.
    GroupLabels labels;
    for (std::size_t rows = 1; table.next(); ++rows) {
        const auto row = table.row();
        if (!named && rows <= last_header_row && (named = columns_named_by(row))) {
            labels.clear();
            continue;
        }
        const Columns columns = named.value_or(Columns{});
        if (row.size() <= std::max(columns.id, columns.label)) continue;
        const std::string_view label = row[columns.label];
        if (label.empty() || label == "NA") continue;
        const auto [entry, added] = labels.try_emplace(std::string(row[columns.id]), label);
        if (!added && !equal_ignoring_case(entry->second, label)) {
            table.source().fail(fmt::format("'{}' is labelled both '{}' and '{}'; keep one of its rows",
                                            entry->first, entry->second, label));
        }
    }
    return labels;
}
}  // namespace plasmob
