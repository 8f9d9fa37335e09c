#include "plasmob/train/label_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/calls/call.hpp"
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
}  // namespace

std::vector<LabelRow> read_label_table(const std::string& path) {
    TableReader table{LineReader(path)};
    table.read_header({"id"});
    const auto cell = [&](std::string_view name) {
        const auto column = table.column(name);
        return column && table.row()[*column] != "NA" ? table.row()[*column] : std::string_view();
    };
    const bool is_own = !table.column("mob");
    if (is_own && !(table.column("relaxases") && table.column("markers") && table.column("evidence"))) {
        table.source().fail(
            "no column `mob`; labels need `id` and `mob`, or to be the table of `plasmob mob --complete`");
    }

    std::vector<LabelRow> rows;
    while (table.next()) {
        // Tables joined end to end repeat their header.
        if (is_own && cell("evidence") == "evidence") continue;
        LabelRow& row = rows.emplace_back();
        row.sequence.id = table.row()[*table.column("id")];
        row.group = cell("group");
        row.sequence.integrated = read_flag(cell("integrated"), table.source());
        if (!is_own || cell("evidence") == name_of(Evidence::relaxase)) {
            read_label(cell(is_own ? "relaxases" : "mob"), row.sequence, table.source());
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
}  // namespace plasmob
