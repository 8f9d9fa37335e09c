// usage: time_forest FASTA FOLDER
// Prints the seconds that the shipped forest for long windows takes over the windows of FASTA, and leaves the
// forest, the rows and its votes in FOLDER as 32-bit integers, for time_ranger.R to run the very same forest.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "plasmob/base/vector_instructions.hpp"
#include "plasmob/io/sequence_reader.hpp"
#include "plasmob/mob/typer.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/scoring/survey.hpp"

using namespace plasmob;

namespace {
void save(const std::filesystem::path& path, const std::vector<std::int32_t>& numbers) {
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers) * 4);
}

std::vector<ForestRow> rows_of(const std::string& fasta, const MobTyper& typer) {
    std::vector<ForestRow> rows;
    RecordBatch batch;
    for (SequenceReader reader{LineReader(fasta)}; reader.read(batch);) {
        for (const Record& record : batch.records) {
            const Windows windows(record.bases.size(), forest_bands.back().longest);
            for (std::size_t i = 0; i < windows.size(); ++i) {
                const TetramerCounts counts(slice(record.bases, windows[i]));
                if (counts.total > 0) embed(typer.vectors(), {&counts, 1}, {&rows.emplace_back(), 1});
            }
        }
    }
    return rows;
}

/// For each node in ranger's form: its tree, its children, and its feature and level or, at a leaf, its first
/// class.
std::vector<std::int32_t> in_rangers_form(const ModelFile& file, std::size_t band) {
    const auto nodes = file.array<TreeNode>(forest_name(band) + ".nodes");
    std::vector<std::int32_t> cells;
    int tree = 0;
    for (const std::uint32_t root : file.array<std::uint32_t>(forest_name(band) + ".roots")) {
        // A split, or one side of a split where that is a leaf.
        std::vector<std::pair<const TreeNode*, std::optional<unsigned>>> queue = {
            {&nodes[root], std::nullopt}};
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const auto [node, leaf_side] = queue[i];
            if (leaf_side) {
                cells.insert(cells.end(), {tree, 0, 0, 0, node->leaf(*leaf_side).classes % 16});
                continue;
            }
            const auto left = static_cast<int>(queue.size());
            cells.insert(cells.end(), {tree, left, left + 1, static_cast<int>(node->feature()),
                                       static_cast<int>(node->level())});
            for (const unsigned side : {0, 1}) {
                queue.emplace_back(node + node->step(side),
                                   node->has_leaf(side) ? std::optional(side) : std::nullopt);
            }
        }
        ++tree;
    }
    return cells;
}

void run(const std::string& fasta, const std::filesystem::path& folder) {
    constexpr std::size_t band = forest_bands.size() - 1;
    // About as many windows as the typer is given at once.
    constexpr std::size_t batch = bases_per_forest_call / forest_bands.back().longest;
    const ModelFile file = open_model(model_folder({}), "mob");
    const MobTyper typer(file);
    const auto rows = rows_of(fasta, typer);
    std::vector<Votes> votes(rows.size());
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t first = 0; first < rows.size(); first += batch) {
        const Interval taken{first, std::min(first + batch, rows.size())};
        typer.forest(band).vote(slice(std::span(rows), taken), slice(std::span(votes), taken));
    }
    fmt::print("{}\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());

    std::vector<std::int32_t> cells;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        cells.push_back(static_cast<int>(std::ranges::max_element(votes[i]) - votes[i].begin()));
        cells.insert(cells.end(), rows[i].begin(), rows[i].begin() + embedding_dimensions);
    }
    save(folder / "rows.bin", cells);
    save(folder / "nodes.bin", in_rangers_form(file, band));
}
}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw std::invalid_argument("usage: time_forest FASTA FOLDER");
        limit_vector_instructions();
        run(argv[1], argv[2]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
