#include "plasmob/train/label_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/calls/call.hpp"
#include "plasmob/calls/result_table.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

void read_label(std::string_view label, LabelledSequence& sequence, const LineReader& source) {
    sequence.chromosome = is_one_of(label, {"chromosome", chromosomal_class});
    if (sequence.chromosome || equal_ignoring_case(label, class_name(non_mob))) return;
    for (const std::string_view name : split(label, ',')) {
        const auto gene = parse_gene(trim(name));
        if (!gene || !is_relaxase(*gene)) {
            source.fail(fmt::format(
                "the label of '{}' is '{}'; it must be non-mob, chromosome, or families from MOBB "
                "to MOBV with commas between them",
                sequence.id, label));
        }
        sequence.families.set(index_of(*gene));
    }
}

bool read_flag(std::string_view text, const LineReader& source) {
    if (is_one_of(text, {"yes", "true", "1"})) return true;
    if (is_one_of(text, {"", "no", "false", "0"})) return false;
    source.fail(fmt::format("`integrated` is '{}'; it must be yes or no", text));
}

std::vector<LabelRow> read_labels(LineReader lines) {
    TableReader table(std::move(lines));
    table.read_header({"id", "mob"});
    const auto cell = [&](std::string_view name) {
        const auto column = table.column(name);
        return column && table.row()[*column] != "NA" ? table.row()[*column] : std::string_view();
    };
    std::vector<LabelRow> rows;
    while (table.next()) {
        LabelRow& row = rows.emplace_back();
        row.sequence.id = table.row()[*table.column("id")];
        row.group = cell("group");
        row.sequence.integrated = read_flag(cell("integrated"), table.source());
        read_label(cell("mob"), row.sequence, table.source());
    }
    return rows;
}

std::vector<LabelRow> read_calls(LineReader lines) {
    ResultTable table(std::move(lines));
    const auto cell = [&](std::string_view name) { return table.text_or_empty(table.column(name)); };
    std::vector<LabelRow> rows;
    while (table.next()) {
        LabelRow& row = rows.emplace_back();
        row.sequence.id = table.id();
        if (table.find_column("group")) row.group = cell("group");
        if (cell("evidence") == name_of(Evidence::relaxase)) {
            read_label(cell("relaxases"), row.sequence, table.source());
        } else if (cell("evidence").empty() || cell("evidence") == name_of(Evidence::no_relaxase)) {
            row.doubtful = cell("evidence").empty() || cell("markers").find("MOB") != std::string_view::npos;
        } else {
            table.source().fail(
                fmt::format("the class of '{}' is a guess; make the labels with `plasmob mob --complete`",
                            row.sequence.id));
        }
    }
    return rows;
}
}  // namespace

std::vector<LabelRow> read_label_table(const std::string& path) {
    constexpr std::size_t longest_header = 400;
    LineReader lines(path);
    const bool is_own = ResultTable::starts(lines) &&
                        lines.peek(longest_header).find("chromosome_score") != std::string_view::npos;
    return is_own ? read_calls(std::move(lines)) : read_labels(std::move(lines));
}
}  // namespace plasmob
