#include "plasmob/calls/call_reader.hpp"

#include <algorithm>
#include <cmath>

#include "plasmob/base/text.hpp"
#include "plasmob/calls/call_table.hpp"

namespace plasmob {
namespace {
constexpr std::array<std::string_view, 4> trans_labels = {trans_class_name(true), trans_class_name(false),
                                                          uncertain_class, chromosomal_class};
constexpr auto mob_labels = [] {
    std::array<std::string_view, class_count + 2> labels;
    for (std::size_t i = 0; i < class_count; ++i) labels[i] = class_name(i);
    labels[class_count] = uncertain_class;
    labels[class_count + 1] = chromosomal_class;
    return labels;
}();

/// The enumerator, from the first to `last`, that name_of() calls by the cell's text.
template <class Enum>
Enum read_enum(const ResultTable& table, std::size_t column, Enum last) {
    const auto cell = table.text_or_empty(column);
    for (int value = 0; value <= static_cast<int>(last); ++value) {
        if (name_of(static_cast<Enum>(value)) == cell) return static_cast<Enum>(value);
    }
    table.reject(column, "one of its values");
}
}  // namespace

std::span<const std::string_view> labels_of(Task task) {
    if (task == Task::trans) return trans_labels;
    return mob_labels;
}

std::optional<Task> task_of(const ResultTable& table) {
    if (table.headers() == 0) return std::nullopt;
    if (table.kind() == ResultTable::Kind::trans) return Task::trans;
    if (table.kind() == ResultTable::Kind::mob) return Task::mob;
    return std::nullopt;
}

void CallReader::find_columns() {
    headers_seen_ = table_.headers();
    task_ = task_of(table_).value();
    columns_ = {.length = table_.column("length"),
                .label = table_.column("class"),
                .mobility = table_.column("mobility"),
                .markers = table_.column("markers"),
                .evidence = table_.column("evidence"),
                .known = table_.column("known"),
                .chromosome_score = table_.column("chromosome_score"),
                .note = table_.column("note"),
                .scores = {}};
    std::ranges::transform(score_columns(task_), columns_.scores.begin(),
                           [&](std::string_view name) { return table_.column(name); });
}

void CallReader::read_scores() {
    call_.scores.reset();
    if (table_.text_or_empty(columns_.scores[0]).empty()) return;
    auto& scores = call_.scores.emplace();
    const std::size_t count = score_columns(task_).size();
    float sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const auto score = table_.share(columns_.scores[i]);
        if (!score) table_.reject(columns_.scores[i], "a score, though the row has others");
        sum += scores[i] = *score;
    }
    // Wide enough for scores that a spreadsheet has rounded to two decimals.
    constexpr float tolerance = 0.06F;
    if (task_ == Task::mob && std::abs(sum - 1) > tolerance)
        table_.source().fail("the scores do not sum to 1; pass the table as plasmob wrote it");
}

void CallReader::read_markers() {
    call_.markers.clear();
    auto cell = table_.text_or_empty(columns_.markers);
    if (cell.empty()) return;
    // Spreadsheets quote a cell with commas even between tabs.
    if (cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"'))
        cell = cell.substr(1, cell.size() - 2);
    for (const auto hit : split(cell, ',')) {
        const auto parts = split(hit, ':');
        const auto gene = parse_gene(parts.front());
        const float confidence = parse_number<float>(parts.back()).value_or(-1);
        if (parts.size() != 2 || !gene || !(confidence >= 0 && confidence <= 1))
            table_.reject(columns_.markers, "a list such as MOBF:0.81,T4CP:0.79");
        call_.markers.push_back({*gene, confidence});
    }
}

const Call& CallReader::read() {
    if (headers_seen_ != table_.headers()) find_columns();
    call_.length = table_.count(columns_.length);
    read_scores();
    read_markers();

    call_.label = {};
    if (call_.scores || !table_.text_or_empty(columns_.label).empty()) {
        const auto labels = labels_of(task_);
        const auto label = std::ranges::find(labels, table_.text(columns_.label));
        if (label == labels.end() || !call_.scores)
            table_.reject(columns_.label, "the class of these scores");
        call_.label = *label;
    }
    call_.mobility = read_enum(table_, columns_.mobility, Mobility::conjugative);
    call_.evidence = read_enum(table_, columns_.evidence, Evidence::relaxase);
    call_.known = table_.share(columns_.known);
    call_.chromosome_score = table_.share(columns_.chromosome_score);

    const auto note = table_.text_or_empty(columns_.note);
    if (note != call_.note) call_.note = *notes_.emplace(note).first;
    return call_;
}
}  // namespace plasmob
