#pragma once
#include <string>
#include <unordered_map>

#include "plasmob/io/line_reader.hpp"

namespace plasmob {
/// The label of each id; none is empty or NA.
using GroupLabels = std::unordered_map<std::string, std::string>;

/// Reads a table of ids and labels, with a header or without. Ids are in the column `id`, else in the first.
/// Labels are in `label_column`; when that is empty, in `label`, `class` or `group`, else in the first column
/// that is not the ids'. Throws UserError, also for an id with two labels.
[[nodiscard]] GroupLabels read_group_labels(LineReader lines, const std::string& label_column);
}  // namespace plasmob
