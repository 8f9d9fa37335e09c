#include "plasmob/calls/call_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace plasmob {
namespace {
constexpr std::array<std::string_view, 1> trans_columns = {"score"};
constexpr std::array<std::string_view, class_count> mob_columns = {
    "mobb_score", "mobc_score", "mobf_score", "mobh_score", "mobl_score",   "mobm_score",
    "mobp_score", "mobq_score", "mobt_score", "mobv_score", "non-mob_score"};

void append_item(std::string& list, std::string_view item) {
    if (!list.empty()) list += ',';
    list += item;
}

void write_markers(TableWriter& table, std::span<const Marker> markers) {
    std::string relaxases;
    std::string hits;
    std::array<bool, gene_count> listed{};
    for (const auto& marker : markers) {
        if (is_relaxase(marker.gene) && marker.sure() && !listed[index_of(marker.gene)]) {
            listed[index_of(marker.gene)] = true;
            append_item(relaxases, name_of(marker.gene));
        }
        append_item(hits, fmt::format("{}:{:.2f}", name_of(marker.gene), marker.confidence));
    }
    table.text_or_na(relaxases).text_or_na(hits);
}
}  // namespace

std::span<const std::string_view> score_columns(Task task) {
    if (task == Task::trans) return trans_columns;
    return mob_columns;
}

void write_scores(TableWriter& table, Task task, const Call& call) {
    std::array<double, class_count> scores{};
    if (call.scores) {
        std::ranges::copy(*call.scores, scores.begin());
    } else {
        scores.fill(NAN);
    }
    table.numbers(std::span(scores).first(score_columns(task).size()), score_decimals);
}

void write_call_header(TableWriter& table, Task task) {
    table.text("id").text(task == Task::trans ? "length" : "class");
    for (const auto column : score_columns(task)) table.text(column);
    table.text(task == Task::trans ? "class" : "length");
    for (const auto* column :
         {"mobility", "relaxases", "markers", "evidence", "known", "chromosome_score", "note", "sample"}) {
        table.text(column);
    }
}

void write_call(TableWriter& table, Task task, std::string_view id, const Call& call,
                std::string_view sample) {
    table.text(id);
    task == Task::trans ? table.integer(call.length) : table.text_or_na(call.label);
    write_scores(table, task, call);
    task == Task::trans ? table.text_or_na(call.label) : table.integer(call.length);
    table.text_or_na(name_of(call.mobility));
    write_markers(table, call.markers);
    table.text_or_na(name_of(call.evidence)).number(call.known, score_decimals);
    table.number(call.chromosome_score, score_decimals).text_or_na(call.note).text(sample);
}
}  // namespace plasmob
