#include "plasmob/iea/group_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "plasmob/base/text.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
struct Columns {
    std::size_t id = 0;
    std::size_t label = 1;

    bool operator==(const Columns&) const = default;
};

/// For a header that has a column `id`.
Columns named_columns(const TableReader& table) {
    const std::size_t id = table.column("id").value();
    for (const std::string_view name : {"label", "class", "group"}) {
        if (const auto label = table.column(name)) return {id, *label};
    }
    // R and pandas put row names first, in a column without a name.
    const std::size_t first = table.row()[0].empty() ? 1 : 0;
    return {id, id == first ? first + 1 : first};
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
    while (table.next()) {
        const auto row = table.row();
        if (!named && has_column(row, "id")) {
            table.take_header();
            named = named_columns(table);
            // The rows so far were read by their first two columns.
            if (*named == Columns{}) continue;
            table.refuse_data_above(std::array{named->id, named->label});
            labels.clear();
            continue;
        }
        const Columns columns = named.value_or(Columns{});
        if (row.size() <= std::max(columns.id, columns.label)) continue;
        const std::string_view label = row[columns.label];
        if (is_missing(label)) continue;
        const auto [entry, added] = labels.try_emplace(std::string(row[columns.id]), label);
        if (!added && !equal_ignoring_case(entry->second, label)) {
            table.source().fail(fmt::format("'{}' is labelled both '{}' and '{}'; keep one of its rows",
                                            entry->first, entry->second, label));
        }
    }
    return labels;
}
}  // namespace plasmob
