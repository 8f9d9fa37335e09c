// The example draft is SPAdes's graph of a piece of a chromosome and three plasmids, two of which share
// repeats.
#include <algorithm>
#include <filesystem>
#include <set>

#include "support/example.hpp"
#include "support/refusal.hpp"
#include "support/table.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
const std::string draft = PLASMOB_SOURCE_DIR "/examples/draft.gfa.gz";
const std::string amr = PLASMOB_SOURCE_DIR "/examples/amr.tsv";

/// The script finds the example as draft.gfa.
RunResult run_beside_draft(const TempFolder& folder, const std::string& script) {
    return run_script(fmt::format("gzip -dc '{}' >draft.gfa && {}", draft, script), folder.path());
}

std::set<std::string> bins_of(const std::vector<NamedRow>& members, const std::string& contig) {
    std::set<std::string> bins;
    for (const NamedRow& row : members) {
        if (row.at("contig") == contig) bins.insert(row.at("bin"));
    }
    return bins;
}

NamedRow plasmid_with(const std::vector<NamedRow>& plasmids, const std::vector<NamedRow>& members,
                      const std::string& contig) {
    const auto bins = bins_of(members, contig);
    REQUIRE(bins.size() == 1);
    return *std::ranges::find(plasmids, *bins.begin(), [](const NamedRow& row) { return row.at("id"); });
}
}  // namespace

TEST_CASE("recon finds the plasmids of a SPAdes graph, and places their genes", "[recon][program]") {
    const TempFolder folder;
    const auto plasmids = named_rows(output_of({"recon", draft, "--amr", amr, "--members",
                                                folder.path("members.tsv"), "--fasta", folder.path("out")}));
    const auto members = named_rows(folder.read("members.tsv"));
    REQUIRE(plasmids.size() == 3);
    CHECK(bins_of(members, "125").empty());
    CHECK(bins_of(members, "17") == bins_of(members, "115"));
    CHECK(bins_of(members, "103") == bins_of(members, "79"));
    CHECK(bins_of(members, "17") != bins_of(members, "103"));

    const NamedRow resistant = plasmid_with(plasmids, members, "17");
    CHECK(resistant.at("mobility") == "conjugative");
    CHECK(holds(resistant.at("genes"), "blaKPC-2"));
    CHECK(std::stod(resistant.at("copy_number")) == Approx(2.5).margin(0.2));
    const NamedRow small = plasmid_with(plasmids, members, "121");
    CHECK(small.at("topology") == "circular");
    CHECK(small.at("contigs") == "1");
    CHECK(small.at("mobility") == "mobilizable");

    for (const NamedRow& plasmid : plasmids) {
        const std::string fasta = folder.read("out/draft." + plasmid.at("id") + ".fa");
        CHECK(std::ranges::count(fasta, '>') == std::stoi(plasmid.at("contigs")));
    }
}

TEST_CASE("neither threads, nor pipes, nor the order of lines change recon's rows", "[recon][program]") {
    const TempFolder folder;
    const RunResult result = run_beside_draft(folder, R"(
        "$PLASMOB" recon -j 1 draft.gfa >one && tac draft.gfa | "$PLASMOB" recon -j 3 --sample draft | cmp - one &&
        for i in $(seq 10 19); do cp draft.gfa d$i.gfa; done &&
        cmp <("$PLASMOB" recon -j 1 d??.gfa) <("$PLASMOB" recon -j 3 d??.gfa))");
    INFO(result.err);
    CHECK(result.exit_code == 0);
}

TEST_CASE("recon says what a draft lacked", "[recon][program]") {
    const TempFolder folder;
    const RunResult result = run_beside_draft(
        folder, R"(awk '$1 == "S" { print ">" $2 "\n" $3 }' draft.gfa | "$PLASMOB" recon -q)");
    REQUIRE(result.exit_code == 0);
    CHECK(holds(result.err, "no links"));
    CHECK(holds(result.err, "no depths"));
    const NamedRow first = named_rows(result.out).at(0);
    CHECK(holds(first.at("note"), "grouped without an assembly graph; grouped without depths"));
    CHECK(first.at("copy_number") == "NA");
    CHECK(named_rows(output_of({"recon"}, "")).empty());
}

TEST_CASE("a piece is not called immobile while its relaxase may lie elsewhere", "[recon][program]") {
    const auto sequences = example_sequences();
    // One transfer region, cut in two at depths that keep the pieces apart.
    const std::string piece = fmt::format(">piece depth=1x\n{}\n", sequences[0].substr(0, 12'000));
    const std::string rest = fmt::format(">rest depth=3x\n{}\n", sequences[0].substr(12'000));
    for (const NamedRow& row : named_rows(output_of({"recon", "--no-screen"}, piece + rest))) {
        CHECK(row.at("mobility") != "no-relaxase");
        CHECK((row.at("mobility") != "NA" || holds(row.at("note"), "transfer genes elsewhere")));
    }
}

TEST_CASE("recon --fasta keeps to its folder, and to this run's plasmids", "[recon][program]") {
    const TempFolder folder;
    folder.write("out/%2E.%2Fa b.plasmid_4.fa", "of an earlier run");
    folder.write("out/other.plasmid_4.fa", "of another sample");
    (void)output_of({"recon", draft, "--sample", "../a b", "--fasta", folder.path("out")});
    CHECK(folder.names() == std::vector<std::string>{"out"});
    CHECK(std::filesystem::exists(folder.path("out/%2E.%2Fa b.plasmid_3.fa")));
    CHECK(!std::filesystem::exists(folder.path("out/%2E.%2Fa b.plasmid_4.fa")));

    const std::string input = folder.write("out/x.plasmid_1.fa", read_file(example));
    const RunResult result = run_plasmob({"recon", input, "--sample", "x", "--fasta", folder.path("out")});
    CHECK(result.exit_code == 1);
    CHECK(read_file(input) == read_file(example));
    CHECK(folder.read("out/other.plasmid_4.fa") == "of another sample");
}

TEST_CASE("recon refuses what it could only get wrong, and leaves no table", "[recon][program]") {
    const TempFolder folder;
    CHECK(run_plasmob({"recon", draft, example, "--sample", "one"}).exit_code == 2);
    CHECK(run_plasmob({"recon", draft, "--format", "mob-typer", "--amr", amr}).exit_code == 2);
    CHECK(run_plasmob({"recon", draft, "-", "-o", folder.path("out.tsv")}, ">a\nAC\n>a\nAC\n").exit_code ==
          1);
    CHECK(folder.names().empty());
}

TEST_CASE("recon writes mob_typer's table", "[recon][program]") {
    const auto rows = named_rows(output_of({"recon", draft, "--format", "mob-typer"}));
    CHECK(rows.at(0).at("sample_id") == "draft:plasmid_1");
}

TEST_CASE("a model folder has the shipped recon.model until one is trained", "[recon][program]") {
    const TempFolder folder;
    std::filesystem::create_directory(folder.path("models"));
    for (const auto& entry : std::filesystem::directory_iterator(PLASMOB_SOURCE_DIR "/models")) {
        if (entry.path().filename() != "recon.model")
            std::filesystem::create_symlink(entry.path(), folder.path("models") / entry.path().filename());
    }
    const RunResult before = run_plasmob({"recon", draft, "--models", folder.path("models")});
    CHECK(before.out == output_of({"recon", draft}));
    CHECK(holds(before.err, "the shipped one is used"));

    std::string labels = "isolate\tcontig\torigin\tplasmids\n";
    for (const auto* isolate : {"a", "b"}) {
        for (const auto* row : {"125\tchromosome\t", "17\tplasmid\tp", "115\tplasmid\tp", "43\tplasmid\tp",
                                "103\tplasmid\tq", "79\tplasmid\tq"})
            labels += fmt::format("{}\t{}\n", isolate, row);
    }
    folder.write("labels.tsv", labels);
    const RunResult after = run_beside_draft(folder, R"(cp draft.gfa a.gfa && cp draft.gfa b.gfa &&
        "$PLASMOB" train recon a.gfa b.gfa --labels labels.tsv --folds 2 -o models &&
        "$PLASMOB" recon draft.gfa --models models)");
    INFO(after.err);
    REQUIRE(after.exit_code == 0);
    CHECK(holds(after.err, "held-out isolates"));
    CHECK(!holds(after.err, "the shipped one is used"));
    CHECK(!named_rows(after.out).empty());
}
