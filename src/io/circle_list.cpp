#include "plasmob/io/circle_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "plasmob/base/text.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
using Names = std::span<const std::string_view>;

constexpr auto id_columns = std::to_array<std::string_view>(
    {"seq_name", "tigID", "contig_name", "contig_id", "contig", "id", "name"});
constexpr auto topology_columns =
    std::to_array<std::string_view>({"circ.", "sugCirc", "circular", "topology"});
constexpr auto circular_values =
    std::to_array<std::string_view>({"Y", "+", "yes", "true", "DTR", "circular"});
constexpr auto other_values = std::to_array<std::string_view>(
    {"N", "-", "no", "false", "ITR", "Provirus", "No terminal repeats", "linear", "NA"});

std::optional<std::string_view> find_name(Names names, std::string_view text) {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return equal_ignoring_case(name, text); });
    return found == names.end() ? std::nullopt : std::optional(*found);
}

/// Whatever separates or quotes them.
std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t,;\"#\xC2\xA0"));
        if (!word.empty()) words.push_back(word);
        line.remove_prefix(std::min(line.size(), word.size() + 1));
    }
    return words;
}

/// The first of `names` that is among `words`.
std::optional<std::string_view> first_among(Names names, Names words) {
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return find_name(words, name).has_value(); });
    return found == names.end() ? std::nullopt : std::optional(*found);
}

struct Columns {
    std::string_view id;
    std::string_view topology;
};

std::optional<Columns> find_header(LineReader& lines) {
    constexpr std::size_t bytes_to_see = std::size_t{1} << 16;
    const auto start = split(lines.peek(bytes_to_see), '\n');
    for (std::size_t i = 0; i < start.size() && i <= limits::title_lines; ++i) {
        const auto words = words_of(start[i]);
        if (words.empty() || words[0].starts_with('>')) continue;
        const auto id = first_among(id_columns, words);
        const auto topology = first_among(topology_columns, words);
        // A comment or a description may say `circular contig`, but among other words.
        const bool is_prose =
            words.size() > 2 && start[i].find_first_of("\t,;") == std::string_view::npos && id != "seq_name";
        if (id && topology && !is_prose) return Columns{*id, *topology};
    }
    return std::nullopt;
}

std::vector<std::string> read_table(LineReader lines, Columns columns) {
    TableReader table(std::move(lines));
    table.read_header({columns.id, columns.topology});
    const std::size_t id_column = table.column(columns.id).value_or(0);
    const std::size_t topology_column = table.column(columns.topology).value_or(0);
    std::vector<std::string> ids;
    while (table.next()) {
        const std::string_view id = first_word(table.row()[id_column]);
        const std::string_view value = table.row()[topology_column];
        if (find_name(circular_values, value)) {
            if (id.empty()) table.source().fail("this row has no id");
            const bool numbered = columns.id == "tigID" && parse_number<std::size_t>(id);
            ids.push_back(numbered ? fmt::format("tig{:0>8}", id) : std::string(id));
        } else if (!value.empty() && !find_name(other_values, value)) {
            table.source().fail(
                fmt::format("cannot tell whether {} in the column '{}' means circular; write yes or no",
                            excerpt(value), columns.topology));
        }
    }
    return ids;
}

/// `line` has no padding. After a space, only a number or an answer shows a column: all else is a
/// description.
bool has_further_columns(std::string_view line) {
    if (line.contains('\t')) return true;
    const std::string_view id = first_word(line);
    if (id.find_first_of(",;") != std::string_view::npos && !id.contains('=')) return true;
    const std::string_view second = first_word(line.substr(id.size()));
    return parse_number<double>(second) || find_name(circular_values, second) ||
           find_name(other_values, second);
}

std::vector<std::string> read_list(LineReader& lines) {
    std::vector<std::string> ids;
    while (const auto line = lines.next()) {
        std::string_view text = trim(*line);
        if (text.starts_with('"')) text = trim(text.substr(1));
        const bool is_header = text.starts_with('>');
        // A spreadsheet pads a row with empty cells, but USEARCH's ids end in a semicolon of their own.
        const bool has_fields = first_word(text).find('=') != std::string_view::npos;
        text = text.substr(0, text.find_last_not_of(has_fields ? " \t,\"" : " \t,;\"") + 1);
        if (text.empty() || text.starts_with('#')) continue;
        if (!is_header && has_further_columns(text)) {
            lines.fail(
                fmt::format("{} has several columns, and no header names a topology column; give one id or "
                            "FASTA header a line, "
                            "Flye's assembly_info.txt or geNomad's summary",
                            excerpt(text)));
        }
        const std::string_view id = first_word(text.substr(is_header ? 1 : 0));
        if (!id.empty()) ids.emplace_back(id);
    }
    return ids;
}
}  // namespace

std::vector<std::string> read_circle_list(const std::string& path) {
    LineReader lines(path);
    const auto columns = find_header(lines);
    return columns ? read_table(std::move(lines), *columns) : read_list(lines);
}
}  // namespace plasmob
