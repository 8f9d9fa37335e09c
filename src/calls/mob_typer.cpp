#include "plasmob/calls/mob_typer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
struct Row {
    std::string_view id;
    const Call& call;
    std::size_t contigs;
};

/// MOB-suite is older than the split of MOBL from MOBP.
std::string_view family_spelling(std::string_view family) {
    if (family == unknown_orit) return mob_suite_unknown_orit;
    return family == name_of(Gene::mobl) ? name_of(Gene::mobp) : family;
}

/// One name for each gene, as there.
std::string relaxase_types(const Row& row) {
    std::vector<std::string_view> families;
    for (const Marker& marker : row.call.markers) {
        if (is_relaxase(marker.gene) && marker.sure())
            families.push_back(family_spelling(name_of(marker.gene)));
    }
    std::ranges::sort(families);
    return joined(families, ",");
}

std::string orit_types(const Row& row) {
    NameSet families;
    for (const std::string& family : row.call.typing.orit.names()) families.add(family_spelling(family));
    return families.text();
}

/// That column never holds a list.
std::string mpf_type(const Row& row) {
    const auto& types = row.call.typing.mpf.names();
    return types.empty() ? "" : "MPF_" + types.front();
}

/// There a relaxase or an oriT is enough for `mobilizable`, even in a fragment.
std::string predicted_mobility(const Row& row) {
    const Call& call = row.call;
    if (call.is_no_plasmid()) return "";
    if (call.mobility == Mobility::conjugative) return "conjugative";
    if (call.mobility == Mobility::no_relaxase) return "non-mobilizable";
    const bool mobilizable =
        call.mobility != Mobility::unknown || deciding_relaxase(call.markers) || !call.typing.orit.empty();
    return mobilizable ? "mobilizable" : "";
}

std::string neighbor_distance(const Row& row) {
    const auto distance = row.call.typing.nearest_distance;
    return distance ? fmt::format("{:.{}f}", *distance, score_decimals) : "";
}

struct Column {
    std::string_view name;
    /// Empty, or null, for what we do not have.
    std::string (*cell)(const Row& row) = nullptr;
};

constexpr auto columns = std::to_array<Column>({
    {"sample_id", [](const Row& row) { return std::string(row.id); }},
    {"num_contigs", [](const Row& row) { return std::to_string(row.contigs); }},
    {"size", [](const Row& row) { return std::to_string(row.call.length); }},
    {"gc"},
    {"md5"},
    {"rep_type(s)", [](const Row& row) { return row.call.typing.replicons.text(); }},
    {"rep_type_accession(s)"},
    {"relaxase_type(s)", relaxase_types},
    {"relaxase_type_accession(s)"},
    {"mpf_type", mpf_type},
    {"mpf_type_accession(s)"},
    {"orit_type(s)", orit_types},
    {"orit_accession(s)"},
    {"predicted_mobility", predicted_mobility},
    {"mash_nearest_neighbor", [](const Row& row) { return row.call.typing.nearest; }},
    {"mash_neighbor_distance", neighbor_distance},
    {"mash_neighbor_identification"},
    {"primary_cluster_id"},
    {"secondary_cluster_id"},
    {"predicted_host_range_overall_rank"},
    {"predicted_host_range_overall_name", [](const Row& row) { return row.call.typing.host; }},
    {"observed_host_range_ncbi_rank"},
    {"observed_host_range_ncbi_name"},
    {"reported_host_range_lit_rank"},
    {"reported_host_range_lit_name"},
    {"associated_pmid(s)"},
});
}  // namespace

void write_mob_typer_header(TableWriter& table) {
    for (const Column& column : columns) table.text(column.name);
    table.end_row();
}

void write_mob_typer_row(TableWriter& table, std::string_view id, const Call& call, std::size_t contigs) {
    for (const Column& column : columns) {
        const std::string cell = column.cell != nullptr ? column.cell({id, call, contigs}) : "";
        table.text(cell.empty() ? "-" : cell);
    }
    table.end_row();
}
}  // namespace plasmob
