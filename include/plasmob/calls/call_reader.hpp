#pragma once
#include <array>
#include <cstddef>
#include <functional>
#include <set>
#include <string>

#include "plasmob/calls/call.hpp"
#include "plasmob/calls/result_table.hpp"

namespace plasmob {
/// Every value of a task's `class` column but NA: the classes, then `uncertain` and `chromosomal`.
[[nodiscard]] std::span<const std::string_view> labels_of(Task task);

/// The task of the rows under the table's current header; nothing unless they are calls.
[[nodiscard]] std::optional<Task> task_of(const ResultTable& table);

/// Turns the rows that write_call() made back into calls.
class CallReader {
public:
    explicit CallReader(const ResultTable& table) : table_(table) {}

    /// The table's current row, for which task_of() must hold. Valid until the next call, and its note for as
    /// long as the reader. Throws UserError.
    [[nodiscard]] const Call& read();

private:
    struct Columns {
        std::size_t length, label, mobility, markers, evidence, known, chromosome_score, note;
        std::array<std::size_t, class_count> scores;
    };

    void find_columns();
    void read_scores();
    void read_markers();

    const ResultTable& table_;
    std::size_t headers_seen_ = 0;
    Task task_ = Task::mob;
    Columns columns_{};
    std::set<std::string, std::less<>> notes_;
    Call call_;
};
}  // namespace plasmob
