#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/text.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
/// The example contigs, three to a bin and the last in none: as a table, and as a folder.
void write_example(const TempFolder& folder) {
    const auto fasta = read_file(PLASMOB_SOURCE_DIR "/examples/contigs.fa");
    std::string table = "contig\tbin\n";
    std::vector<std::string> files(3);
    const auto records = split(std::string_view(fasta).substr(1), '>');
    REQUIRE(records.size() > 9);
    for (std::size_t i = 0; i < 9; ++i) {
        table += fmt::format("{}\tbin{}\n", records[i].substr(0, records[i].find_first_of(" \n")), i / 3);
        files[i / 3].append(1, '>').append(records[i]);
    }
    folder.write("contigs.fa", fasta);
    folder.write("bins.tsv", table);
    for (std::size_t i = 0; i < files.size(); ++i) folder.write(fmt::format("contigs/bin{}.fa", i), files[i]);
}
}  // namespace

TEST_CASE("Sequences and their table give the same bins", "[bin][models]") {
    const std::string task = GENERATE("mob", "trans", "classify");
    const std::string options = GENERATE("--signature-only", "", "--complete", "--no-screen");
    CAPTURE(task, options);
    const TempFolder folder;
    write_example(folder);
    const auto rows_from = [&](const std::string& script) {
        const auto result = run_script(script, folder.path());
        INFO(script << '\n' << result.err);
        REQUIRE(result.exit_code == 0);
        return result.out;
    };
    const auto bin = fmt::format("$PLASMOB bin --task {} {}", task, options);
    const auto rows = rows_from(bin + " -b bins.tsv -i contigs.fa -j 1");
    CHECK(std::ranges::count(rows, '\n') == 4);

    const auto method = options == "--complete" ? "" : options;
    CHECK(rows_from(fmt::format("$PLASMOB {} {} contigs.fa | {} -b bins.tsv", task, method, bin)) == rows);
    CHECK(rows_from("gzip <contigs.fa | " + bin + " -b bins.tsv --sample contigs -j 3") == rows);
    CHECK(rows_from(bin + " -b contigs/ </dev/null") == rows);
}
}  // namespace plasmob::testing
