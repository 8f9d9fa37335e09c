#include "plasmob/report/pages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "plasmob/base/version.hpp"

namespace plasmob {
namespace {
using Json = nlohmann::ordered_json;

/// Rounded as in the tables, since a float's nearest double has a dozen digits of noise.
Json number(std::optional<float> value) {
    return value ? Json(std::round(*value * 1e4) / 1e4) : Json();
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

Json tallies_json(const LabelTallies& tallies, Task task) {
    const auto used = std::span(tallies).first(label_names(task).size());
    return {{"records", array_of(used, std::mem_fn(&Tally::records))},
            {"bases", array_of(used, std::mem_fn(&Tally::bases))}};
}

Json row_json(const ListedCall& row) {
    const auto segment_json = [](const Segment& segment) {
        return Json::array({segment.begin, segment.end, segment.label, number(segment.score)});
    };
    const auto gene_json = [](const GeneSpan& gene) {
        return Json::array({gene.begin, gene.end, gene.reverse, gene.name, number(gene.confidence)});
    };
    return {{"id", row.id},
            {"sample", row.sample},
            {"length", row.length},
            {"label", row.label},
            {"score", number(row.score)},
            {"evidence", name_of(row.evidence)},
            {"mobility", name_of(row.mobility)},
            {"known", number(row.known)},
            {"markers", row.markers},
            {"note", row.note},
            {"contigs", row.contigs},
            {"deciding", row.deciding_contig},
            {"segments", array_of(row.segments, segment_json)},
            {"genes", array_of(row.genes, gene_json)}};
}

Json calls_json(const CallSummary& calls) {
    const auto sample_json = [&](const auto& sample) {
        Json json = tallies_json(sample.second, calls.task);
        json["name"] = sample.first;
        return json;
    };
    const auto point_json = [](const PlotPoint& point) {
        return Json::array({point.length_cell, point.score_cell, point.label, point.rows});
    };
    Json evidence;
    for (std::size_t kind = 0; kind < evidence_count; ++kind)
        evidence[std::string(name_of(static_cast<Evidence>(kind)))] =
            tallies_json(calls.by_evidence[kind], calls.task);
    return {{"title", calls.title()},
            {"task", calls.task == Task::mob ? "mob" : "trans"},
            {"unit", calls.bins ? "bins" : "contigs"},
            {"labels", label_names(calls.task)},
            {"samples", array_of(calls.by_sample, sample_json)},
            {"evidence", evidence},
            {"conjugative", calls.conjugative},
            {"grid", {{"length", length_cells_a_decade}, {"score", score_cells}}},
            {"points", array_of(calls.points, point_json)},
            {"rows", array_of(calls.listed, row_json)}};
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
}  // namespace

std::string html_page(const Summary& summary, std::string_view title) {
    const Json data = {{"title", title},
                       {"version", version()},
                       {"calls", array_of(summary.calls, calls_json)},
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
    std::map<std::string_view, Json> samples;
    for (const CallSummary& calls : summary.calls) {
        const auto labels = label_names(calls.task);
        const std::string_view task = calls.task == Task::mob ? "mob" : "trans";
        const std::string_view unit = calls.bins ? "bins" : "contigs";
        for (std::size_t label = 0; label < labels.size(); ++label) {
            const auto has_rows = [&](const auto& sample) { return sample.second[label].records > 0; };
            if (std::ranges::none_of(calls.by_sample, has_rows)) continue;
            const auto column = fmt::format("{}_{}_{}", task, unit, labels[label]);
            // Both tasks have the labels after their classes.
            const bool shared = label >= label_number(calls.task, uncertain_class);
            columns[column] = {
                {"title", fmt::format("{}{}{}", labels[label], calls.bins ? " bins" : "",
                                      shared ? fmt::format(" ({})", task) : "")},
                {"description", fmt::format("{}: {}, number of {}", calls.title(), labels[label], unit)},
                {"format", "{:,.0f}"},
                {"min", 0}};
            for (const auto& [sample, tallies] : calls.by_sample)
                samples[sample][column] = tallies[label].records;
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
