#include "plasmob/bin/table_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
using Row = std::vector<std::string>;
using Names = std::initializer_list<std::string_view>;

// Headers as plain() spells them, the most telling first.
const Names contig_names = {"contigid", "contigname", "contig", "contigs", "sequenceid", "seqid", "seqname",
                            "scaffold", "sequence",   "node",   "number",  "id",         "name"};
const Names bin_names = {"bin",     "binid", "binname",   "primaryclusterid", "clusterid", "clustername",
                         "cluster", "plsid", "plasmidid", "plasmid",          "mag",       "group"};
const Names sample_names = {"sample", "sampleid", "samplename"};

/// In lower case and without punctuation, so that `Contig ID` and `#contig_id` are one name.
std::string plain(std::string_view name) {
    std::string letters;
    for (const unsigned char letter : name) {
        if (std::isalnum(letter) != 0 || letter > 127) letters += static_cast<char>(std::tolower(letter));
    }
    return letters;
}

std::optional<std::size_t> find_name(const Row& row, Names names) {
    for (const auto name : names) {
        const auto cell = std::ranges::find(row, name, plain);
        if (cell != row.end()) return cell - row.begin();
    }
    return std::nullopt;
}

/// One of the two columns that matter: as the user picked it, or else under its usual names.
struct Role {
    std::string_view picked;
    Names names;

    [[nodiscard]] std::optional<std::size_t> number() const {
        const auto number = parse_number<std::size_t>(picked);
        if (number == 0) throw UsageError("columns are numbered from 1");
        return number ? std::optional(*number - 1) : std::nullopt;
    }
    [[nodiscard]] bool picked_by_name() const { return !picked.empty() && !number(); }
    [[nodiscard]] std::optional<std::size_t> named_in(const Row& row) const {
        return picked_by_name() ? find_name(row, {plain(picked)}) : find_name(row, names);
    }
};

std::optional<std::size_t> find_header(std::span<const Row> rows, const Role& contig, const Role& bin) {
    const bool picked = contig.picked_by_name() || bin.picked_by_name();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto fits = [&](const Role& role) {
            return role.named_in(rows[i]) || (picked && !role.picked_by_name());
        };
        if (fits(contig) && fits(bin)) return i;
    }
    return std::nullopt;
}

std::set<std::size_t> filled_columns(std::span<const Row> rows) {
    std::set<std::size_t> columns;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (!row[column].empty()) columns.insert(column);
        }
    }
    return columns;
}

std::string shown(const Row& row) {
    std::string text;
    for (std::size_t i = 0; i < std::min<std::size_t>(row.size(), 12); ++i)
        text.append(i == 0 ? "" : ", ").append(excerpt(row[i]));
    return text;
}

void read_header_hints(TableLayout& layout) {
    const auto name_of = [&](std::size_t column) {
        return column < layout.header.size() ? plain(layout.header[column]) : "";
    };
    layout.sample = find_name(layout.header, sample_names);
    if (layout.sample == layout.bin || layout.sample == layout.contig) layout.sample.reset();
    layout.molecule = find_name(layout.header, {"moleculetype"});
    if (name_of(layout.contig) == "contigs") {
        layout.contigs = name_of(layout.bin) == "plsid" ? TableLayout::Contigs::listed_with_copies
                                                        : TableLayout::Contigs::listed;
    }
    layout.metabat_header = name_of(layout.contig) == "contigname" && name_of(layout.bin) == "clusterid";
}

/// R numbers the rows in a first column, and leaves that out of the header.
bool have_row_names(std::span<const Row> rows, const Row& header) {
    // PlasBin-flow's rows are as wide, but R leaves no name empty.
    if (std::ranges::any_of(header, &std::string::empty)) return false;
    return rows.size() > 1 && std::ranges::all_of(rows, [&](const Row& row) {
               return row.size() == header.size() + 1 && !row.back().empty() &&
                      parse_number<std::size_t>(row[0]);
           });
}

void refuse_namesakes(const Row& header, std::optional<std::size_t> column, const std::string& source) {
    if (!column || *column >= header.size()) return;
    const std::string name = plain(header[*column]);
    if (name.empty() || std::ranges::count(header, name, plain) == 1) return;
    throw UserError(
        fmt::format("{}: two columns are named {}; rename or remove one", source, excerpt(header[*column])));
}
}  // namespace

bool is_title(const Row& row) {
    const auto filled = std::ranges::count_if(row, [](const auto& cell) { return !cell.empty(); });
    return filled < 2 || row[0].starts_with('#');
}

TableLayout find_layout(std::span<const Row> rows, const BinColumns& columns, const std::string& source) {
    const Role contig_role = {columns.contig, contig_names};
    const Role bin_role = {columns.bin, bin_names};
    auto contig = contig_role.number();
    auto bin = bin_role.number();

    TableLayout layout;
    if (const auto header = find_header(rows, contig_role, bin_role)) {
        layout.header = rows[*header];
        layout.first_row = *header + 1;
        layout.row_names = have_row_names(rows.subspan(layout.first_row), layout.header);
        if (layout.row_names) layout.header.emplace(layout.header.begin());
        const auto only_column = [&](const Role& role) {
            const auto column = role.named_in(layout.header);
            refuse_namesakes(layout.header, column, source);
            return column;
        };
        if (!contig) contig = only_column(contig_role);
        if (!bin) bin = only_column(bin_role);
        rows = rows.subspan(*header);
    } else if (contig_role.picked_by_name() || bin_role.picked_by_name()) {
        throw UserError(
            fmt::format("{}: no header has the columns that the options name; the table starts {}", source,
                        shown(rows[0])));
    } else if (const auto first = std::ranges::find_if_not(rows, is_title); first != rows.end()) {
        layout.first_row = first - rows.begin();
        rows = rows.subspan(layout.first_row);
    }

    auto filled = filled_columns(rows);
    if (filled.size() < 2) {
        throw UserError(
            fmt::format("{}: a bin table needs a contig and a bin on each line, but this one starts {}",
                        source, shown(rows[0])));
    }
    layout.columns_known = contig || bin;
    for (const auto column : {contig, bin}) {
        if (column && filled.erase(*column) == 0) {
            throw UserError(fmt::format("{}: column {} is empty, or named as both contig and bin, in {}",
                                        source, *column + 1, shown(rows[0])));
        }
    }
    if (!(contig && bin) && filled.size() > (layout.columns_known ? 1 : 2)) {
        throw UserError(
            fmt::format("{}: cannot tell the contigs and the bins among the columns {}; pick them with "
                        "--contig-column and --bin-column",
                        source, shown(rows[0])));
    }
    layout.contig = contig ? *contig : *filled.begin();
    layout.bin = bin ? *bin : *filled.rbegin();
    read_header_hints(layout);
    for (const auto column : {layout.sample, layout.molecule})
        refuse_namesakes(layout.header, column, source);
    return layout;
}
}  // namespace plasmob
