#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/bin/bin_list.hpp"
#include "plasmob/bin/table_layout.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
/// How many rows are searched for a header.
constexpr std::size_t head_rows = limits::title_lines + 1;

void add_row(BinList& list, const TableLayout& layout, CellSpan row) {
    // Tables that were joined end to end.
    if (std::ranges::equal(row, std::span(layout.header).subspan(layout.row_names ? 1 : 0))) return;
    const auto cell = [&](std::size_t column) { return column < row.size() ? row[column] : ""; };
    const bool chromosome = layout.molecule && equal_ignoring_case(cell(*layout.molecule), "chromosome");
    const auto add = [&](std::string_view contig) {
        list.contigs.add(contig);
        list.bins.add(chromosome ? "chromosome" : cell(layout.bin));
        if (layout.sample) list.samples.add(cell(*layout.sample));
    };

    switch (layout.contigs) {
        case TableLayout::Contigs::one_a_row:
            add(cell(layout.contig));
            break;
        case TableLayout::Contigs::listed:
            for (const auto item : split(cell(layout.contig), ',')) add(trim(item));
            break;
        case TableLayout::Contigs::listed_with_copies:
            while (row.size() > 1 && row.back().empty()) row = row.first(row.size() - 1);
            for (const auto item : split(row.back(), ',')) add(item.substr(0, item.rfind(':')));
            break;
    }
}

/// A name that holds the separator would otherwise lose its end unnoticed.
bool has_stray_cell(const TableLayout& layout, CellSpan row) {
    const std::size_t width =
        layout.header.empty() ? std::max(layout.contig, layout.bin) + 1 : layout.header.size();
    const bool checked = layout.header.empty() ? !layout.columns_known
                                               : layout.contigs != TableLayout::Contigs::listed_with_copies;
    return checked && row.size() > width &&
           std::ranges::any_of(row.subspan(width), [](auto cell) { return !cell.empty(); });
}
}  // namespace

BinList read_bin_table(const std::string& path, const BinColumns& columns) {
    LineReader lines(path);
    BinList list;
    list.source = lines.name();
    const auto start = lines.peek(4096);
    const bool tabs = start.contains('\t');
    if (start.starts_with('>') && !tabs && start.find_first_of(",;") == std::string_view::npos) {
        throw UserError(fmt::format(
            "{}: this is a FASTA file; give -b a table, or the folder that holds the bins", list.source));
    }

    TableReader table(std::move(lines));
    std::vector<std::vector<std::string>> head;
    while (head.size() < head_rows && table.next()) head.emplace_back(table.row().begin(), table.row().end());
    if (head.empty()) return list;

    const TableLayout layout = find_layout(head, columns, list.source);
    list.columns_known = layout.columns_known;
    if (layout.header.empty()) {
        list.zero = tabs && layout.contig == 0 ? ZeroBin::maybe_metabat : ZeroBin::maybe_bin;
    } else {
        list.zero = layout.metabat_header ? ZeroBin::unbinned : ZeroBin::bin;
        log::detail(fmt::format("{}: contigs are in column {} and bins in column {}", list.source,
                                layout.contig + 1, layout.bin + 1));
    }

    const auto take = [&](CellSpan row) {
        if (has_stray_cell(layout, row)) {
            throw UserError(
                fmt::format("{}: the row that starts {} has more cells than the first; put names that "
                            "hold the separator in quotes, or separate the columns with tabs",
                            list.source, excerpt(row[0])));
        }
        add_row(list, layout, row);
    };
    for (std::size_t number = 0; number < head.size(); ++number) {
        const std::vector<std::string_view> row(head[number].begin(), head[number].end());
        // A sort leaves rows above the header. A title that is taken for one names no contig of the input.
        if (number >= layout.first_row || !(is_title(head[number]) || has_stray_cell(layout, row))) take(row);
    }
    while (table.next()) take(table.row());
    return list;
}
}  // namespace plasmob
