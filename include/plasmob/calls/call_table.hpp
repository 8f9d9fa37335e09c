#pragma once
#include <span>
#include <string_view>

#include "plasmob/calls/call.hpp"
#include "plasmob/io/table_writer.hpp"

namespace plasmob {
/// The names of a task's score columns, in the order of Call::scores.
[[nodiscard]] std::span<const std::string_view> score_columns(Task task);

/// These leave the row open, so that a caller can add columns.
void write_scores(TableWriter& table, Task task, const Call& call);
void write_call_header(TableWriter& table, Task task);
void write_call(TableWriter& table, Task task, std::string_view id, const Call& call,
                std::string_view sample);
}  // namespace plasmob
