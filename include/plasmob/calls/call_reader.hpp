#pragma once
#include <array>
#include <cstddef>
#include <optional>

#include "plasmob/calls/call.hpp"
#include "plasmob/calls/result_table.hpp"

namespace plasmob {
/// The task of the rows under the table's current header; nothing unless they are calls for whole records.
[[nodiscard]] std::optional<Task> task_of(const ResultTable& table);

/// Turns the rows that a CallTable made back into calls. This is the one place where printed text is read
/// for its meaning.
class CallReader {
public:
    explicit CallReader(const ResultTable& table) : table_(table) {}

    /// The table's current row, which is a call or a window. Valid until the next call. Throws UserError.
    [[nodiscard]] const Call& read();
    /// That of the row last read.
    [[nodiscard]] Task task() const { return task_; }

private:
    using Column = std::optional<std::size_t>;
    struct Columns {
        Column length, topology, depth, origin, trans, mob, mobility, markers, evidence, known, note,
            trans_score, replicons, mpf, orit, nearest, nearest_distance, host;
        std::array<Column, origin_count> origin_scores;
        std::array<Column, class_count> mob_scores;
    };

    void find_columns();
    [[nodiscard]] std::string_view text(Column column) const;
    [[nodiscard]] std::optional<float> share(Column column) const;
    void read_scores();
    void read_origin();
    void read_classes();
    void read_markers();
    void read_typing();

    const ResultTable& table_;
    std::size_t headers_seen_ = 0;
    Task task_ = Task::mob;
    Columns columns_{};
    Call call_;
};
}  // namespace plasmob
