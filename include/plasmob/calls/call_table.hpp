#pragma once
#include <span>
#include <string_view>

#include "plasmob/calls/call.hpp"
#include "plasmob/io/table_writer.hpp"

namespace plasmob {
inline constexpr std::array<std::string_view, origin_count> origin_score_columns = {
    "plasmid_score", "chromosome_score", "virus_score", "eukaryote_score"};
inline constexpr std::array<std::string_view, class_count> mob_score_columns = {
    "mobb_score", "mobc_score", "mobf_score", "mobh_score", "mobl_score",   "mobm_score",
    "mobp_score", "mobq_score", "mobt_score", "mobv_score", "non-mob_score"};
/// The `class` of `trans` and `mob` for each origin that is no plasmid.
inline constexpr std::array<std::string_view, origin_count> origin_classes = {"", "chromosomal", "viral",
                                                                              "eukaryotic"};

/// Every value of the `class` column of `trans` or `mob` but NA: the classes, `uncertain`, and the origins.
[[nodiscard]] std::span<const std::string_view> labels_of(Task task);
/// The one of them that stands for a call; empty for NA. For `classify`, that of `mob`.
[[nodiscard]] std::string_view label_of(const Call& call, Task task);
/// The score that stands for a call: that of `trans`, or else the highest of `mob`.
[[nodiscard]] std::optional<float> top_score(const Call& call, Task task);
/// The notes that a task's table shows.
[[nodiscard]] Notes notes_of(const Call& call, Task task);

/// plasmob's own table, or that of another tool.
enum class TableFormat { tsv, plastrans, mob_typer };

struct CallRow {
    std::string_view id;
    const Call& call;
    std::string_view sample;
    /// Where the window starts, in a table of windows.
    std::size_t start = 0;
};

/// A list of columns over a call.
class CallTable {
public:
    /// The table of that command, and that of its `--windows`.
    [[nodiscard]] static CallTable of(Task task);
    [[nodiscard]] static CallTable of_windows(Task task);

    /// Both leave the row open, so that a caller can add columns.
    void write_header(TableWriter& table) const;
    void write(TableWriter& table, const CallRow& row) const;

private:
    struct Column;
    CallTable(Task task, std::string_view names);

    Task task_;
    std::vector<const Column*> columns_;
};
}  // namespace plasmob
