#include "plasmob/calls/call_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
/// One or more cells to be written.
struct Cells : CallRow {
    TableWriter& table;
    Task task;
};

void write_relaxases(const Cells& row) {
    std::vector<std::string_view> relaxases;
    std::array<bool, gene_count> listed{};
    for (const Marker& marker : row.call.markers) {
        if (is_relaxase(marker.gene) && marker.sure() && !std::exchange(listed[index_of(marker.gene)], true))
            relaxases.push_back(name_of(marker.gene));
    }
    row.table.text_or_na(joined(relaxases, ","));
}

void write_markers(const Cells& row) {
    std::vector<std::string> hits;
    hits.reserve(row.call.markers.size());
    for (const Marker& marker : row.call.markers)
        hits.push_back(fmt::format("{}:{:.2f}", name_of(marker.gene), marker.confidence));
    row.table.text_or_na(joined(hits, ","));
}

template <std::size_t N>
void write_scores(TableWriter& table, const std::array<float, N>* scores) {
    std::array<double, N> cells;
    cells.fill(NAN);
    if (scores != nullptr) std::ranges::copy(*scores, cells.begin());
    table.numbers(cells, score_decimals);
}

void write_trans_score(const Cells& row) {
    row.table.number(top_score(row.call, Task::trans), score_decimals);
}

void write_chromosome_score(const Cells& row) {
    const auto& scores = row.call.origin_scores;
    row.table.number(scores ? (*scores)[index_of(Origin::chromosome)] : NAN, score_decimals);
}

template <class Answer>
void write_answer(const Cells& row, const std::optional<Answer>& answer) {
    row.table.text_or_na(answer ? answer->label() : "");
}

template <std::size_t N>
constexpr auto with_shared_labels(const std::array<std::string_view, N>& classes) {
    std::array<std::string_view, N + origin_count> labels;
    std::ranges::copy(classes, labels.begin());
    std::ranges::copy(origin_classes, labels.begin() + N);
    labels[N + index_of(Origin::plasmid)] = uncertain_class;
    return labels;
}
}  // namespace

struct CallTable::Column {
    std::string_view name;
    void (*write)(const Cells& row);
    /// For a run of columns.
    std::span<const std::string_view> headings = {};

    static const Column& named(std::string_view name) {
        using Row = const Cells&;
        static constexpr auto all = std::to_array<Column>({
            {"id", [](Row row) { row.table.text(row.id); }},
            {"#id", [](Row row) { row.table.text(row.id); }},
            {"start", [](Row row) { row.table.integer(row.start); }},
            {"end", [](Row row) { row.table.integer(row.start + row.call.length); }},
            {"length", [](Row row) { row.table.integer(row.call.length); }},
            {"topology", [](Row row) { row.table.text_or_na(name_of(row.call.topology)); }},
            {"depth", [](Row row) { row.table.number(row.call.depth, depth_decimals); }},
            {"origin",
             [](Row row) { row.table.text_or_na(row.call.origin ? name_of(*row.call.origin) : ""); }},
            {"class", [](Row row) { row.table.text_or_na(label_of(row.call, row.task)); }},
            {"mob", [](Row row) { write_answer(row, row.call.mob); }},
            {"trans", [](Row row) { write_answer(row, row.call.trans); }},
            {"mobility", [](Row row) { row.table.text_or_na(name_of(row.call.mobility)); }},
            {"relaxases", write_relaxases},
            {"markers", write_markers},
            {"replicons", [](Row row) { row.table.text_or_na(row.call.typing.replicons.text()); }},
            {"mpf", [](Row row) { row.table.text_or_na(row.call.typing.mpf.text()); }},
            {"orit", [](Row row) { row.table.text_or_na(row.call.typing.orit.text()); }},
            {"nearest", [](Row row) { row.table.text_or_na(row.call.typing.nearest); }},
            {"nearest_distance",
             [](Row row) { row.table.number(row.call.typing.nearest_distance, score_decimals); }},
            {"host", [](Row row) { row.table.text_or_na(row.call.typing.host); }},
            {"evidence", [](Row row) { row.table.text_or_na(name_of(row.call.evidence)); }},
            {"known", [](Row row) { row.table.number(row.call.known, score_decimals); }},
            {"score", write_trans_score},
            {"trans_score", write_trans_score},
            {"chromosome_score", write_chromosome_score},
            {"origin_scores",
             [](Row row) {
                 write_scores(row.table, row.call.origin_scores ? &*row.call.origin_scores : nullptr);
             },
             origin_score_columns},
            {"mob_scores",
             [](Row row) { write_scores(row.table, row.call.mob ? &row.call.mob->scores : nullptr); },
             mob_score_columns},
            {"note", [](Row row) { row.table.text_or_na(notes_of(row.call, row.task).text()); }},
            {"sample", [](Row row) { row.table.text(row.sample); }},
        });
        return all.at(std::ranges::find(all, name, &Column::name) - all.begin());
    }
};

std::span<const std::string_view> labels_of(Task task) {
    static constexpr auto trans = with_shared_labels(std::array{trans_class_names[1], trans_class_names[0]});
    static constexpr auto mob = with_shared_labels(class_names);
    if (task == Task::trans) return trans;
    return mob;
}

std::string_view label_of(const Call& call, Task task) {
    if (call.is_no_plasmid()) return origin_classes[index_of(*call.origin)];
    if (task == Task::trans ? !call.trans : !call.mob) return {};
    if (call.origin == Origin::uncertain && call.evidence != Evidence::relaxase) return uncertain_class;
    return task == Task::trans ? call.trans->label() : call.mob->label();
}

std::optional<float> top_score(const Call& call, Task task) {
    if (task == Task::trans) return call.trans ? std::optional(call.trans->score) : std::nullopt;
    return call.mob ? std::optional(std::ranges::max(call.mob->scores)) : std::nullopt;
}

Notes notes_of(const Call& call, Task task) {
    Notes notes = call.notes;
    // `classify` has a column for it.
    notes.set(Note::uncertain_origin, task != Task::classify && call.origin == Origin::uncertain);
    if (notes.has(Note::uncertain_origin)) notes.set(Note::may_be_mobile, false);
    return notes;
}

CallTable::CallTable(Task task, std::string_view names) : task_(task) {
    for (const std::string_view name : split(names, ' ')) columns_.push_back(&Column::named(name));
}

CallTable CallTable::of(Task task) {
    const std::string shared = " mobility relaxases markers evidence known chromosome_score note sample";
    if (task == Task::trans) return {task, "id length score class" + shared};
    if (task == Task::mob) return {task, "id class mob_scores length" + shared};
    return {task,
            "id length topology origin mob trans mobility replicons relaxases mpf orit nearest "
            "nearest_distance host evidence known depth origin_scores trans_score mob_scores markers note "
            "sample"};
}

CallTable CallTable::of_windows(Task task) {
    if (task == Task::trans) return {task, "#id start end class score chromosome_score sample"};
    if (task == Task::mob) return {task, "#id start end class mob_scores chromosome_score sample"};
    return {task, "#id start end origin mob trans origin_scores trans_score mob_scores sample"};
}

void CallTable::write_header(TableWriter& table) const {
    for (const Column* column : columns_) {
        if (column->headings.empty()) table.text(column->name);
        for (const std::string_view heading : column->headings) table.text(heading);
    }
}

void CallTable::write(TableWriter& table, const CallRow& row) const {
    const Cells cells{row, table, task_};
    for (const Column* column : columns_) column->write(cells);
}
}  // namespace plasmob
