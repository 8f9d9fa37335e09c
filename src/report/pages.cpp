#include "plasmob/report/pages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "plasmob/base/version.hpp"
#include "plasmob/calls/call_table.hpp"

namespace plasmob {
namespace {
using Json = nlohmann::ordered_json;

/// Rounded as in the tables, since a float's nearest double has a dozen digits of noise.
Json number(std::optional<float> value) {
    return value && !std::isnan(*value) ? Json(std::round(*value * 1e4) / 1e4) : Json();
}

/// No `<` is left, so that no name can end the script element that holds the data.
std::string dump(const Json& json) {
    std::string text;
    for (const char letter : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
        letter == '<' ? text += "\\u003c" : text += letter;
    }
    return text;
}

template <class Range, class Convert>
Json array_of(const Range& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

template <class Convert>
Json by_level(Convert convert) {
    Json object;
    for (std::size_t level = 0; level < level_count; ++level)
        object[std::string(level_names[level])] = convert(level);
    return object;
}

Json site_json(const ListedSite& site) {
    return {{"begin", site.place.begin},
            {"end", site.place.end},
            {"reverse", site.reverse},
            {"name", site.name},
            {"kind", site.orit ? "oriT" : "replicon"},
            {"identity", number(site.identity)},
            {"coverage", number(site.coverage)}};
}

Json gene_json(const GeneHit& hit) {
    return {{"begin", hit.place.begin},
            {"end", hit.place.end},
            {"reverse", hit.reverse},
            {"name", hit.name},
            {"confidence", number(hit.confidence)},
            {"mpf", hit.mpf},
            {"broken", hit.broken}};
}

Json windows_json(const ListedRow& row) {
    if (row.windows[0].empty()) return {};
    return by_level([&](std::size_t level) {
        return array_of(row.windows[level], [&](const Segment& segment) {
            return Json::array(
                {segment.begin, segment.end, segment.answer.label, number(segment.answer.score())});
        });
    });
}

/// Fields are named as the columns of `classify`. Empty ones are left out, as most are.
Json row_json(const ListedRow& row) {
    Json json = {{"id", row.id}, {"sample", row.sample}, {"length", row.call.length}};
    const auto put = [&](std::string_view name, Json value) {
        const bool blank = value.is_string() && value.get_ref<const std::string&>().empty();
        if (!blank && !value.empty()) json[std::string(name)] = std::move(value);
    };
    const Call& call = row.call;
    for (std::size_t level = 0; level < level_count; ++level)
        put(level_names[level], label_names(level)[row.answers[level].label]);
    if (call.origin_scores) put("originScores", array_of(*call.origin_scores, number));
    put("trans_score", number(row.answers[1].score()));
    if (call.mob && row.answers[2].label != 0) put("mobScores", array_of(call.mob->scores, number));
    put("topology", name_of(call.topology));
    put("depth", number(call.depth));
    put("mobility", name_of(call.mobility));
    put("evidence", name_of(call.evidence));
    put("known", number(call.known));
    put("markers", array_of(call.markers, [](const Marker& marker) {
            return Json::array({name_of(marker.gene), number(marker.confidence)});
        }));
    put("replicons", call.typing.replicons.names());
    put("mpf", call.typing.mpf.names());
    put("orit", call.typing.orit.names());
    put("nearest", call.typing.nearest);
    put("nearest_distance", number(call.typing.nearest_distance));
    put("host", call.typing.host);
    put("note", row.note);
    put("genes", row.resistance_genes.names());
    if (row.contigs) put("contigs", *row.contigs);
    put("deciding_contig", row.deciding_contig);
    put("copy_number", number(row.copy_number));
    if (row.signature_only) put("signatureOnly", true);
    put("windows", windows_json(row));
    Json features = array_of(row.genes, gene_json);
    for (const ListedSite& site : row.sites) features.push_back(site_json(site));
    put("features", std::move(features));
    return json;
}

Json unit_json(const RowSummary& rows) {
    const auto group_json = [](const std::pair<const Group, Tally>& entry) {
        const auto& [group, tally] = entry;
        return Json::array({group.sample, group.labels, name_of(group.mobility), name_of(group.evidence),
                            group.has_relaxase, group.signature_only, tally.rows, tally.bases});
    };
    const auto plot_json = [&](std::size_t level) {
        return array_of(rows.plots[level], [](const auto& cell) {
            return Json::array({cell.first.length, cell.first.score, cell.first.label, cell.second});
        });
    };
    return {{"name", unit_names[static_cast<std::size_t>(rows.unit)]},
            {"samples", rows.samples},
            {"groups", array_of(rows.groups, group_json)},
            {"plots", by_level(plot_json)},
            {"rows", array_of(rows.listed, row_json)}};
}

Json profile_json(const SampleProfile& profile) {
    Json json = by_level([&](std::size_t level) {
        Json shares = Json::object();
        for (const auto& [label, row] : profile.shares[level]) {
            shares[std::string(label_names(level)[label])] = {
                {"rows", row.contigs},        {"bases", row.bases},
                {"share", number(row.share)}, {"low", number(row.low)},
                {"high", number(row.high)},   {"depthShare", number(row.depth_share)}};
        }
        return shares;
    });
    json["sample"] = profile.sample;
    return json;
}

Json entropy_row_json(const EntropyRow& row) {
    return {{"id", row.id},
            {"sample", row.sample},
            {"length", row.length},
            {"entropies", array_of(row.entropies, number)},
            {"codons", row.codons}};
}

/// MultiQC puts the names of samples into its page as HTML.
std::string without_markup(std::string name) {
    for (char& letter : name) {
        if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) letter = '_';
    }
    return name;
}

using SampleCounts = std::map<std::string_view, Json>;

void add_multiqc_columns(Json& columns, SampleCounts& samples, Unit unit, Task task,
                         const ClassCounts& counts) {
    const std::string_view rows = unit_names[static_cast<std::size_t>(unit)];
    const std::string of_unit = unit == Unit::contigs ? "" : fmt::format(" {}", rows);
    std::vector<std::string_view> labels(labels_of(task).begin(), labels_of(task).end());
    labels.emplace_back();
    // Both tasks have the labels after their classes.
    bool shared = false;
    for (const std::string_view label : labels) {
        shared = shared || label == uncertain_class;
        if (std::ranges::none_of(counts, [&](const auto& sample) { return sample.second.contains(label); }))
            continue;
        const std::string_view name = label.empty() ? "no score" : label;
        const auto column = fmt::format("{}_{}_{}", name_of(task), rows, name);
        columns[column] = {
            {"title",
             fmt::format("{}{}{}", name, of_unit, shared ? fmt::format(" ({})", name_of(task)) : "")},
            {"description", fmt::format("{}: {}, number of {}",
                                        task == Task::mob ? "MOB family" : "Transmissibility", name, rows)},
            {"format", "{:,.0f}"},
            {"min", 0}};
        for (const auto& [sample, classes] : counts)
            samples[sample][column] = classes.contains(label) ? classes.at(label) : 0;
    }
}
}  // namespace

std::string html_page(const Summary& summary, std::string_view title) {
    const Json data = {
        {"title", title},
        {"version", version()},
        {"labels", by_level([](std::size_t level) { return array_of(label_names(level), std::identity()); })},
        {"grid", {{"length", length_cells_a_decade}, {"score", score_cells}}},
        {"units", array_of(summary.units, unit_json)},
        {"profiles", array_of(summary.profiles, profile_json)},
        {"entropy",
         {{"aminoAcids", summary.entropy.amino_acids},
          {"records", summary.entropy.records},
          {"fewCodons", few_codons},
          {"samples", array_of(summary.entropy.samples, entropy_row_json)},
          {"rows", array_of(summary.entropy.listed, entropy_row_json)}}}};
    std::string page(page_template);
    return page.replace(page.find(data_mark), data_mark.size(), dump(data));
}

std::string multiqc_content(const Summary& summary) {
    Json columns = Json::object();
    SampleCounts samples;
    for (const Unit unit : {Unit::contigs, Unit::bins, Unit::plasmids}) {
        for (const Task task : {Task::mob, Task::trans}) {
            if (const auto counts = summary.classes.find({unit, task}); counts != summary.classes.end())
                add_multiqc_columns(columns, samples, unit, task, counts->second);
        }
    }
    nlohmann::json rows = nlohmann::json::object();
    for (const auto& [sample, counts] : samples) {
        auto name = without_markup(std::string(sample));
        while (rows.contains(name)) name += '_';
        rows[name] = counts;
    }
    return dump({{"id", "plasmob"},
                 {"section_name", "plasmob"},
                 {"description",
                  "Plasmid contigs and bins, counted by whether they can move, and by relaxase family."},
                 {"plot_type", "table"},
                 {"pconfig", {{"id", "plasmob_calls"}, {"namespace", "plasmob"}}},
                 {"headers", columns},
                 {"data", rows}}) +
           '\n';
}
}  // namespace plasmob
