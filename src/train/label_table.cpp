#include "plasmob/train/label_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/evidence/lineage.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
void read_label(std::string_view label, LabelledSequence& sequence, const LineReader& source) {
    for (const Origin other : {Origin::chromosome, Origin::virus, Origin::eukaryote}) {
        if (is_any_of(label, {name_of(other), origin_classes[index_of(other)]})) sequence.origin = other;
    }
    if (!sequence.is_plasmid() || equal_ignoring_case(label, class_name(non_mob))) return;
    for (const std::string_view name : split(label, ',')) {
        const auto gene = parse_gene(trim(name));
        if (!gene || !is_relaxase(*gene)) {
            source.fail(
                fmt::format("the label of '{}' is '{}'; it must be non-mob, chromosome, virus, eukaryote, or "
                            "families from MOBB "
                            "to MOBV with commas between them",
                            sequence.id, label));
        }
        sequence.families.set(index_of(*gene));
    }
}

bool read_flag(std::string_view text, const LineReader& source) {
    if (is_any_of(text, {"yes", "true", "1"})) return true;
    if (is_any_of(text, {"", "no", "false", "0"})) return false;
    source.fail(fmt::format("`integrated` is '{}'; it must be yes or no", text));
}

std::vector<LabelRow> read_labels(LineReader lines, MobColumn mob) {
    TableReader table(std::move(lines));
    if (mob == MobColumn::required) {
        table.read_header({"id", "mob"});
    } else {
        table.read_header({"id"});
        if (!table.column("mob") && !table.column("host") && !table.column("lineage"))
            table.source().fail("the table needs a column 'mob', 'host' or 'lineage' beside 'id'");
    }
    const auto cell = [&](std::string_view name) {
        const auto column = table.column(name);
        return column && !is_missing(table.row()[*column]) ? table.row()[*column] : std::string_view();
    };
    std::vector<LabelRow> rows;
    while (table.next()) {
        LabelRow& row = rows.emplace_back();
        row.sequence.id = table.row()[*table.column("id")];
        row.group = cell("group");
        row.sequence.integrated = read_flag(cell("integrated"), table.source());
        row.sequence.lineage = tidy_lineage(cell("lineage"));
        if (row.sequence.lineage.empty()) row.sequence.lineage = genus_of(cell("host"));
        row.labelled = mob == MobColumn::required || !cell("mob").empty();
        if (row.labelled) read_label(cell("mob"), row.sequence, table.source());
    }
    return rows;
}

std::vector<LabelRow> read_calls(LineReader lines) {
    ResultTable table(std::move(lines));
    CallReader calls(table);
    std::vector<LabelRow> rows;
    while (table.next()) {
        const Call& call = calls.read();
        LabelRow& row = rows.emplace_back(label_of(call));
        row.sequence.id = table.id();
        if (const auto group = table.find_column("group")) row.group = table.text_or_empty(*group);
        if (call.evidence != Evidence::none && !call.complete && call.evidence < Evidence::no_relaxase) {
            table.source().fail(
                fmt::format("the class of '{}' is a guess; make the labels with `plasmob mob --complete`",
                            row.sequence.id));
        }
    }
    return rows;
}
}  // namespace

LabelRow label_of(const Call& call) {
    LabelRow row;
    for (const Marker& marker : call.markers) {
        if (!is_relaxase(marker.gene)) continue;
        if (marker.sure()) row.sequence.families.set(index_of(marker.gene));
        row.doubtful = call.evidence != Evidence::relaxase;
    }
    row.doubtful |= call.evidence == Evidence::none || !(call.notes & doubts_of_absence).empty();
    return row;
}

std::vector<LabelRow> read_label_table(const std::string& path, MobColumn mob) {
    constexpr std::size_t longest_header = 1000;
    LineReader lines(path);
    const bool is_own = ResultTable::starts(lines) &&
                        (!lines.peek(3).starts_with("id\t") ||
                         lines.peek(longest_header).find("chromosome_score") != std::string_view::npos);
    return is_own ? read_calls(std::move(lines)) : read_labels(std::move(lines), mob);
}
}  // namespace plasmob
