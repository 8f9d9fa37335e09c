// What users stored with each release must open for good.
#include "support/example.hpp"
#include "support/table.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
const std::string stored = PLASMOB_SOURCE_DIR "/tests/released/0.1.0/";
const std::string models = stored + "models";
}  // namespace

TEST_CASE("the models of 0.1.0 give the scores that they gave", "[released]") {
    for (const std::string task : {"trans", "mob"}) {
        const auto then = named_rows(read_file(stored + task + ".own-models.tsv"));
        const auto now = named_rows(output_of({task, "--models", models, example}));
        REQUIRE(now.size() == then.size());
        for (std::size_t i = 0; i < now.size(); ++i) {
            for (const auto& [column, cell] : then[i]) {
                CAPTURE(task, i, column);
                if (column.ends_with("score"))
                    CHECK(std::stod(now[i].at(column)) == Approx(std::stod(cell)).margin(0.05));
                if (column == "known" || column == "markers") CHECK(now[i].at(column) == cell);
            }
        }
    }
}

TEST_CASE("classify and profile give NA for what the models of 0.1.0 lack", "[released]") {
    const NamedRow row = named_rows(output_of({"classify", "--models", models, example})).at(0);
    CHECK(row.at("origin") == "plasmid");
    CHECK(row.at("mob") == "MOBF");
    CHECK(row.at("virus_score") == "NA");
    CHECK(row.at("eukaryote_score") == "NA");
    const auto profile = named_rows(output_of({"profile", "--models", models, example}));
    CHECK(std::stod(profile.at(0).at("share")) > 0.5);
    CHECK(profile.at(2).at("share") == "NA");
    CHECK(run_plasmob({"info", "--models", models}).exit_code == 0);
}

TEST_CASE("a combiner of 0.1.0 is refused beside a later one, which weighs other words", "[released]") {
    const TempFolder folder;
    const std::string mixed = folder.path("mixed");
    std::filesystem::copy(models, mixed);
    std::filesystem::remove(mixed + "/screen.model");
    std::filesystem::copy(PLASMOB_SOURCE_DIR "/models/screen.model", mixed);
    const RunResult result = run_plasmob({"mob", "--models", mixed, example});
    CHECK(result.exit_code == 1);
    CHECK(result.err.contains("some combiners are from plasmob 0.1.0"));
}

TEST_CASE("the tables of 0.1.0 are read whole", "[released]") {
    const TempFolder folder;
    std::string bins = "contig\tbin\n";
    for (const NamedRow& row : named_rows(read_file(stored + "mob.tsv")))
        bins += row.at("id") + '\t' + row.at("id") + '\n';
    for (const std::string name :
         {"mob", "trans", "mob.signature-only", "mob.own-models", "trans.own-models"}) {
        auto rows =
            named_rows(output_of({"bin", "-b", folder.write("bins.tsv", bins), stored + name + ".tsv"}));
        for (NamedRow& row : rows) {
            row.erase("contigs");
            row.erase("deciding_contig");
        }
        CHECK(rows == named_rows(read_file(stored + name + ".tsv")));
    }
    const RunResult report = run_plasmob({"report", stored + "mob.tsv", stored + "trans.tsv",
                                          stored + "bins.mob.tsv", stored + "iea.tsv", "--windows",
                                          stored + "windows.tsv", "--genes", stored + "genes.gff3"});
    CHECK(report.exit_code == 0);
    CHECK(report.err.empty());
    CHECK(report.out.contains("pKPN4"));
}
