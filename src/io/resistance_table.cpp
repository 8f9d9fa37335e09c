#include "plasmob/io/resistance_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
struct Layout {
    std::string_view contig;
    std::string_view gene;
    /// AMRFinderPlus has it only under `--name`.
    std::string_view sample;
};

/// AMRFinderPlus 4, the versions before it, and ABRicate.
constexpr Layout layouts[] = {{"Contig id", "Element symbol", "Name"},
                              {"Contig id", "Gene symbol", "Name"},
                              {"SEQUENCE", "GENE", "FILE"}};

struct Row {
    std::string sample;
    std::string contig;
    std::string gene;
};

const Layout* layout_of(CellSpan header) {
    const auto* found = std::ranges::find_if(layouts, [&](const Layout& layout) {
        return has_column(header, layout.contig) && has_column(header, layout.gene);
    });
    return found == std::end(layouts) ? nullptr : found;
}

std::vector<Row> read_rows(const std::string& path) {
    TableReader table{LineReader(path)};
    if (!table.next()) return {};
    const Layout* const layout = layout_of(table.row());
    if (layout == nullptr) {
        table.source().fail(
            "expected the header of AMRFinderPlus ('Contig id', with 'Element symbol' or 'Gene symbol'; it "
            "needs -n or -g for that) or of ABRicate ('SEQUENCE' and 'GENE'; not its --summary)");
    }
    table.take_header();
    const std::size_t contig = table.column(layout->contig).value();
    const std::size_t gene = table.column(layout->gene).value();
    const auto sample = table.column(layout->sample);
    std::vector<Row> rows;
    while (table.next()) {
        const CellSpan cells = table.row();
        // Tables that were joined with `cat` repeat their header.
        if (names_column(cells[contig], layout->contig) && layout_of(cells) != nullptr) continue;
        if (cells[contig].empty() || cells[gene].empty())
            table.source().fail("this row lacks its contig or its gene; the table is cut short or damaged");
        rows.push_back({sample ? std::string(cells[*sample]) : "", std::string(cells[contig]),
                        std::string(cells[gene])});
    }
    return rows;
}

using Samples = std::set<std::string, std::less<>>;

/// The longest that is `path`'s file name up to a dot, dash or underscore.
std::optional<std::string> sample_starting(const std::string& path, const Samples& samples) {
    for (std::string name = std::filesystem::path(path).filename().string();;) {
        if (samples.contains(name)) return name;
        const std::size_t cut = name.find_last_of("._-");
        if (cut == std::string::npos) return std::nullopt;
        name.resize(cut);
    }
}

std::optional<std::string> sample_in_cell(const std::string& cell, const Samples& samples) {
    if (samples.contains(cell)) return cell;
    std::string name = sample_name(cell);
    return samples.contains(name) ? std::optional(std::move(name)) : std::nullopt;
}
}  // namespace

ResistanceGenes::ResistanceGenes(std::span<const std::string> tables, std::span<const std::string> samples) {
    const Samples known(samples.begin(), samples.end());
    for (const std::string& path : without_repeated_files({tables.begin(), tables.end()})) {
        const std::vector<Row> rows = read_rows(path);
        std::optional<std::string> whole_table;
        if (std::ranges::all_of(rows, [&](const Row& row) { return row.sample == rows[0].sample; }))
            whole_table = known.size() == 1 ? *known.begin() : sample_starting(path, known);
        for (const Row& row : rows) {
            auto sample = row.sample.empty() ? std::nullopt : sample_in_cell(row.sample, known);
            if (!sample) sample = whole_table;
            if (sample) {
                listed_[{*sample, row.contig}].genes.push_back(row.gene);
            } else if (row.sample.empty()) {
                throw UserError(fmt::format(
                    "{}: cannot tell which sample its genes are in; run amrfinder with --name SAMPLE, or "
                    "name the table SAMPLE.tsv",
                    input_name(path)));
            } else if (rows_of_other_samples_++ == 0) {
                first_other_sample_ = row.sample;
            }
        }
    }
}

std::span<const std::string> ResistanceGenes::of(std::string_view sample, std::string_view contig) const {
    if (listed_.empty()) return {};
    const auto found = listed_.find({std::string(sample), std::string(contig)});
    if (found == listed_.end()) return {};
    found->second.claimed = true;
    return found->second.genes;
}

void ResistanceGenes::warn_of_unclaimed() const {
    if (rows_of_other_samples_ > 0) {
        log::warning(fmt::format("--amr: rows for samples that are not in this run: {}, such as {}",
                                 rows_of_other_samples_, excerpt(first_other_sample_)));
    }
    const auto is_unclaimed = [](const auto& entry) { return !entry.second.claimed; };
    const auto first = std::ranges::find_if(listed_, is_unclaimed);
    if (first == listed_.end()) return;
    log::warning(fmt::format(
        "--amr: contigs with genes that the input lacks: {}, such as {} of {}; search the same sequences, "
        "under the same ids",
        std::ranges::count_if(listed_, is_unclaimed), excerpt(first->first.second),
        excerpt(first->first.first)));
}
}  // namespace plasmob
