#include <fmt/core.h>

#include <algorithm>

#include "support/catch.hpp"
#include "support/proteins.hpp"
#include "support/run.hpp"
#include "support/sequences.hpp"
#include "support/table.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// Three classes of plasmid and some chromosomes, each with its own backbone gene and GC content.
class World {
public:
    explicit World(const TempFolder& folder) {
        for (const std::string name : {"train", "test"}) {
            std::string fasta;
            std::string labels = "id\tmob\n";
            std::string genes = "id\tstart\tend\tstrand\tgene\n";
            for (std::size_t i = 0; i < 32; ++i) {
                const std::string id = fmt::format("{}{}", name, i);
                const std::size_t kind = i % 4;
                fasta += fmt::format(">{}\n{}\n", id, sequence(kind));
                labels += fmt::format("{}\t{}\n", id, labels_[kind]);
                if (kind < 2) genes += fmt::format("{}\t0\t600\t+\t{}\n", id, labels_[kind]);
            }
            folder.write(name + ".fa", fasta);
            folder.write(name + ".tsv", labels);
            folder.write(name + ".genes.tsv", genes);
        }
    }

private:
    std::string sequence(std::size_t kind) {
        std::string letters = coding_dna(random_, diverged(random_, backbones_[kind], 0.05) + "*");
        while (letters.size() < 3000)
            letters += random_.unit() < 0.2 + 0.2 * kind ? "GC"[random_.below(2)] : "AT"[random_.below(2)];
        return letters;
    }

    Random random_{17};
    std::array<std::string, 4> labels_ = {"MOBF", "MOBQ", "non-mob", "chromosome"};
    std::array<std::string, 4> backbones_ = {random_protein(random_, 400), random_protein(random_, 400),
                                             random_protein(random_, 400), random_protein(random_, 400)};
};

std::string succeed(const TempFolder& folder, const std::string& script) {
    const RunResult result = run_script("set -e; " + script, folder.path());
    INFO(result.err);
    REQUIRE(result.exit_code == 0);
    return result.out;
}

double figure(const std::string& table, const std::string& band, const std::string& measure) {
    const auto rows = named_rows(table);
    const auto row = std::ranges::find_if(
        rows, [&](const NamedRow& one) { return one.at("band") == band && one.at("measure") == measure; });
    REQUIRE(row != rows.end());
    return std::stod(row->at("value"));
}

const std::string small =
    " --forest-fragments 200 --trees 8 --leaves 32 --network-fragments 5000 --combiner-fragments 1500 "
    "--folds 2 ";
}  // namespace

TEST_CASE("forests train repeatably and beat chance on new plasmids", "[train][command]") {
    const TempFolder folder;
    const World world(folder);
    const std::string train = "$PLASMOB train mob train.fa --labels train.tsv" + small;
    succeed(folder, train + "-o a -j 1; " + train + "-o b -j 3; " + train + "-o c --seed 2");
    CHECK(folder.read("a/mob.model") == folder.read("b/mob.model"));
    CHECK(folder.read("a/mob.model") != folder.read("c/mob.model"));
    CHECK(named_rows(folder.read("a/manifest.tsv")).size() == 32);
    const auto table = succeed(
        folder, "$PLASMOB eval mob test.fa --labels test.tsv --models a --signature-only --fragments 50");
    CHECK(figure(table, "1201-1600", "mean_recall") > 0.9);

    const RunResult partial = run_script("$PLASMOB mob test.fa --models a", folder.path());
    CHECK(partial.exit_code == 1);
    CHECK(partial.err.contains("--signature-only"));
}

TEST_CASE("train refuses labels without sequences before any work", "[train][command]") {
    const TempFolder folder;
    const World world(folder);
    const RunResult result = run_script("$PLASMOB train mob train.fa --labels test.tsv -o a", folder.path());
    CHECK(result.exit_code == 1);
    CHECK(result.err.contains("'test0'"));
    CHECK_FALSE(std::filesystem::exists(folder.path("a")));
}

TEST_CASE("train warns when relaxases contradict the labels", "[train][command]") {
    const TempFolder folder;
    const World world(folder);
    const auto warns = [&](const std::string& edit) {
        const RunResult result =
            run_script("$PLASMOB train markers train.fa --genes train.genes.tsv -o a --labels <(sed '" +
                           edit + "' train.tsv)",
                       folder.path());
        REQUIRE(result.exit_code == 0);
        return result.err.contains("contradicts");
    };
    CHECK_FALSE(warns(""));
    CHECK(warns("s/MOBF/non-mob/"));
}

TEST_CASE("info fails for a folder that lacks a model which another needs", "[train][command]") {
    const TempFolder folder;
    succeed(folder, "mkdir m; ln -s '" PLASMOB_SOURCE_DIR
                    "'/tests/released/0.1.0/models/* m; $PLASMOB info --models m");
    const RunResult result = run_script("rm m/words.model; $PLASMOB info --models m", folder.path());
    CHECK(result.exit_code == 1);
    CHECK(result.err.contains("words.model"));
    succeed(folder, "rm m/{*-combiner,screen}.model; $PLASMOB info --models m");
}

#if PLASMOB_HAS_TORCH
TEST_CASE("all models train, repeatably, and label a collection to train on again",
          "[train][command][torch]") {
    const TempFolder folder;
    const World world(folder);
    const std::string options = " train.fa --labels train.tsv --genes train.genes.tsv" + small;
    succeed(folder, "$PLASMOB train all" + options + "-o a -j 2; cp -r a b; $PLASMOB train trans" + options +
                        "-o b -j 1; $PLASMOB train screen" + options + "-o b -j 1; diff -r a b");

    const std::string test = " test.fa --labels test.tsv --models a --fragments 50";
    CHECK(figure(succeed(folder, "$PLASMOB eval trans --signature-only" + test), "1201-1600", "auc") > 0.9);
    CHECK(figure(succeed(folder, "$PLASMOB eval trans" + test), "401-800", "auc") > 0.9);
    CHECK(figure(succeed(folder, "$PLASMOB eval mob" + test), "401-800", "mean_recall") > 0.9);
    const auto labels = named_rows(folder.read("test.tsv"));
    const auto calls = named_rows(succeed(folder, "$PLASMOB mob test.fa --models a"));
    for (std::size_t i = 0; i < labels.size(); ++i) {
        CHECK(calls.at(i).at("class") ==
              (labels[i].at("mob") == "chromosome" ? "chromosomal" : labels[i].at("mob")));
    }

    CHECK(figure(succeed(folder, "$PLASMOB eval origin" + test), "1001-3000", "mean_recall") > 0.9);
    CHECK(named_rows(succeed(folder, "$PLASMOB classify test.fa --models a")).at(0).at("virus_score") ==
          "NA");

    // References may change under a combiner.
    succeed(folder,
            "$PLASMOB mob --complete --no-screen test.fa --models a -o own.tsv --genes own.gff3; "
            "$PLASMOB train markers test.fa --labels own.tsv --genes own.gff3 -o b");
    CHECK(named_rows(folder.read("b/manifest.tsv")).at(1).at("mob") == "MOBQ");
    CHECK(named_rows(succeed(folder, "$PLASMOB mob test.fa --models b")).at(1).at("class") == "MOBQ");

    // Forests may not: their combiners are fitted again, or else the folder stays as it was.
    succeed(folder, "cp -r b c; $PLASMOB train mob" + options + "--seed 2 -o b && exit 1; diff -r b c");
    succeed(folder, "$PLASMOB train mob" + options +
                        "--seed 2 -o a; $PLASMOB classify test.fa --models a; cp a/mob.model b");
    const RunResult stale = run_script("$PLASMOB mob test.fa --models b", folder.path());
    CHECK(stale.exit_code == 1);
    CHECK(stale.err.contains("fitted to another mob.model"));
}
#endif
