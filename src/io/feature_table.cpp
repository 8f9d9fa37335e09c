#include "plasmob/io/feature_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/feature_location.hpp"
#include "plasmob/io/gff_line.hpp"
#include "plasmob/io/header_line.hpp"

namespace plasmob {
namespace {
/// Keys start in column 6, and all else in column 22. An editor may have put tabs for the spaces.
bool starts_feature(std::string_view line) {
    constexpr std::size_t tab_width = 8;
    constexpr std::size_t deepest_key = 12;
    std::size_t indent = 0;
    for (const char blank : line.substr(0, line.find_first_not_of(" \t")))
        indent += blank == ' ' ? 1 : tab_width;
    return indent <= deepest_key && !trim(line).starts_with('/');
}
}  // namespace

void CdsCollector::read_line(std::string_view line, const LineReader& lines) {
    std::string_view text = trim(line);
    if (text.empty()) return;
    if (starts_feature(line)) {
        const std::string_view key = first_word(text);
        within_ = key == "CDS" ? Within::location : Within::other_feature;
        if (key == "CDS")
            genes_.push_back({"", {.span = {}, .gene = genes_.size(), .line_number = lines.line_number()}});
        text.remove_prefix(key.size());
    }
    if (within_ == Within::other_feature) return;
    if (within_ != Within::quotes && text.starts_with('/')) {
        within_ = Within::qualifiers;
        read_qualifier(text.substr(1), lines);
    }
    if (within_ == Within::location) {
        std::ranges::copy_if(text, std::back_inserter(genes_.back().location),
                             [](char byte) { return byte != ' ' && byte != '\t'; });
    } else if (std::ranges::count(text, '"') % 2 == 1) {
        within_ = within_ == Within::quotes ? Within::qualifiers : Within::quotes;
    }
}

void CdsCollector::read_qualifier(std::string_view text, const LineReader& lines) {
    const std::string_view name = text.substr(0, text.find('='));
    const std::string_view value = strip_padding(text.substr(std::min(text.size(), name.size() + 1)));
    CodingPart& gene = genes_.back().properties;
    if (name == "pseudo" || name == "pseudogene") gene.pseudo = true;
    if (name == "codon_start") {
        const int start = parse_number<int>(value).value_or(0);
        if (start < 1 || start > 3)
            lines.fail(fmt::format("codon_start must be 1, 2 or 3, not {}", excerpt(value)));
        gene.phase = start - 1;
    }
    if (name == "transl_table") {
        const auto code = parse_number<int>(value);
        if (!code) lines.fail(fmt::format("transl_table must be a number, not {}", excerpt(value)));
        gene.code = *code;
    }
}

std::vector<CodingPart> CdsCollector::coding_parts(std::size_t circle_length,
                                                   const std::string& file_name) const {
    std::vector<CodingPart> parts;
    for (const Gene& gene : genes_) {
        const auto location = parse_location(gene.location, circle_length);
        if (!location) {
            throw UserError(
                fmt::format("{}:{}: cannot read the location {} of a CDS; correct it or remove the CDS",
                            file_name, gene.properties.line_number, excerpt(gene.location)));
        }
        for (const auto& [span, reverse] : location->parts) {
            CodingPart& part = parts.emplace_back(gene.properties);
            part.span = span;
            part.reverse = reverse;
            part.pseudo = part.pseudo || location->remote;
        }
    }
    return parts;
}
}  // namespace plasmob
