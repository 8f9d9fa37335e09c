#pragma once
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "plasmob/base/text.hpp"

namespace plasmob::testing {
using NamedRow = std::map<std::string, std::string>;

/// The rows of a tab-separated table, by the names in its header. Throws for a row of another width.
inline std::vector<NamedRow> named_rows(std::string_view table) {
    auto lines = split(table, '\n');
    lines.pop_back();
    std::vector<NamedRow> rows;
    for (std::size_t line = 1; line < lines.size(); ++line) {
        const auto names = split(lines[0], '\t');
        const auto cells = split(lines[line], '\t');
        if (cells.size() != names.size()) throw std::runtime_error("a row is not as wide as the header");
        NamedRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) row[std::string(names[i])] = cells[i];
    }
    return rows;
}
}  // namespace plasmob::testing
