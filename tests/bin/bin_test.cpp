#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "plasmob/base/random.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/bin/names.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/calls/decide.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"
#include "support/sequences.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
using Row = std::map<std::string, std::string>;
using Strings = std::vector<std::string>;

constexpr float threshold = 0.2F;

struct Contig {
    std::string id;
    std::size_t length = 1000;
    /// The score of MOBF, or of transmissible; non-mob has the rest. Negative for a contig without scores.
    float score = 0.25F;
    std::vector<Marker> markers = {};
    std::string sample = "s";
    Origin origin = Origin::plasmid;
    bool complete = false;
    bool signature_only = false;
};

std::string table_of(const std::vector<Contig>& contigs, Task task = Task::mob) {
    TableWriter table;
    const CallTable columns = CallTable::of(task);
    columns.write_header(table);
    table.end_row();
    for (const Contig& contig : contigs) {
        Call call;
        call.length = contig.length;
        call.markers = contig.markers;
        call.complete = contig.complete;
        if (contig.score >= 0) {
            call.origin = contig.origin;
            if (task != Task::mob) call.trans = {contig.score};
            if (task != Task::trans) call.mob = {{0, 0, contig.score, 0, 0, 0, 0, 0, 0, 0, 1 - contig.score}};
            call.evidence = Evidence::signature;
            if (!contig.signature_only) call.known = contig.score / 2;
        } else {
            call.notes = {Note::too_short};
        }
        decide(call, {task == Task::classify ? threshold / 2 : threshold, threshold});
        columns.write(table, {contig.id, call, contig.sample});
        table.end_row();
    }
    return std::string(table.rows());
}

std::vector<Row> rows_of(const std::string& table) {
    const auto lines = split(table, '\n');
    const auto header = split(lines[0], '\t');
    std::vector<Row> rows;
    for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
        const auto cells = split(lines[line], '\t');
        REQUIRE(cells.size() == header.size());
        Row& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) row[std::string(header[i])] = cells[i];
    }
    return rows;
}

RunResult run_bin(const std::string& bins, const std::string& table, const Strings& options = {}) {
    const TempFolder folder;
    // These models have no cut-offs but the threshold.
    const std::string models = PLASMOB_SOURCE_DIR "/tests/released/0.1.0/models";
    Strings arguments = {"bin",      "-b",  folder.write("bins", bins), "-t", std::to_string(threshold),
                         "--models", models};
    arguments.append_range(options);
    return run_plasmob(arguments, table);
}

/// The row of a bin that holds all the contigs.
Row pool(const std::vector<Contig>& contigs, const Strings& options = {}, Task task = Task::mob) {
    std::string bins = "contig\tbin\n";
    for (const Contig& contig : contigs) bins += contig.id + "\tall\n";
    const auto result = run_bin(bins, table_of(contigs, task), options);
    INFO(result.err);
    REQUIRE(result.exit_code == 0);
    REQUIRE(rows_of(result.out).size() == 1);
    return rows_of(result.out)[0];
}

/// As `bin:length` for each row. With contigs of 1, 10, 100... bases, the length tells the members.
std::string bins_found(const RunResult& result) {
    INFO(result.err);
    REQUIRE(result.exit_code == 0);
    std::string found;
    for (Row row : rows_of(result.out)) found += fmt::format("{}:{} ", row["id"], row["length"]);
    return std::string(trim(found));
}

std::string tens(const Strings& ids) {
    std::vector<Contig> contigs;
    for (const auto& id : ids) contigs.push_back({id, contigs.empty() ? 1 : contigs.back().length * 10});
    return table_of(contigs);
}

bool holds(const std::string& text, std::string_view part) {
    return text.contains(part);
}

void check_refused(const RunResult& result, std::initializer_list<std::string_view> parts) {
    INFO(result.err);
    CHECK(result.exit_code == 1);
    CHECK(result.out.empty());
    for (const auto part : parts) CHECK(holds(result.err, part));
}

std::vector<Contig> random_contigs(Random& random, std::size_t count) {
    std::vector<Contig> contigs;
    for (std::size_t i = 0; i < count; ++i) {
        Contig& contig = contigs.emplace_back(Contig{fmt::format("\"c,{}", i), 100 * random.between(1, 9)});
        contig.score = random.below(10) == 0 ? -1 : static_cast<float>(random.unit());
        if (contig.score < 0) continue;
        if (random.below(4) == 0) contig.origin = static_cast<Origin>(random.below(origin_count + 1));
        contig.complete = contig.origin == Origin::plasmid && random.below(8) == 0;
        for (int confidence = 70; confidence > 30; confidence -= 10) {
            if (random.below(8) == 0)
                contig.markers.push_back({static_cast<Gene>(random.below(gene_count)), confidence / 100.0F});
        }
    }
    return contigs;
}

std::string line_for(const Contig& contig, std::string_view bin) {
    return fmt::format("\"\"{}\"\t{}\n", contig.id, bin);
}
}  // namespace

TEST_CASE("A bin's scores are the length-weighted mean of its scored contigs", "[bin]") {
    const std::vector<Contig> contigs = {{"a", 3000, 0.9F}, {"b", 1000, 0.1F}, {"c", 50, -1}};
    Row row = pool(contigs);
    CHECK(row["mobf_score"] == "0.7000");
    CHECK(row["non-mob_score"] == "0.3000");
    CHECK(row["known"] == "0.3500");
    CHECK(row["class"] == "MOBF");
    CHECK(row["length"] == "4050");
    CHECK(row["contigs"] == "3");
    CHECK(row["deciding_contig"] == "NA");
    row = pool(contigs, {}, Task::trans);
    CHECK(row["score"] == "0.7000");
    CHECK(row["class"] == "transmissible");
    CHECK(pool({{"a", 1000, 0.9F}, {"b", 1000, 0.2F}})["class"] == "uncertain");
    CHECK(pool({{"a", 10, -1}, {"b", 10, -1}})["class"] == "NA");
}

TEST_CASE("A sure relaxase decides its bin, and markers are pooled", "[bin]") {
    std::vector<Contig> contigs = {{"long", 90'000, 0.01F, {{Gene::t4cp, 0.9F}}},
                                   {"weaker", 9000, 0.5F, {{Gene::mobq, 0.6F}}},
                                   {"short", 900, 0.5F, {{Gene::mobp, 0.7F}}}};
    Row row = pool(contigs);
    CHECK(row["class"] == "MOBP");
    CHECK(row["mobp_score"] == "0.9800");
    CHECK(row["deciding_contig"] == "short");
    CHECK(row["relaxases"] == "MOBP,MOBQ");
    CHECK(row["mobility"] == "NA");
    CHECK(pool(contigs, {"--complete"})["mobility"] == "mobilizable");
    CHECK(pool(contigs, {}, Task::trans)["score"] == "0.9800");

    contigs.push_back({"atpase", 3000, 0.5F, {{Gene::virb4, 0.5F}}});
    row = pool(contigs);
    CHECK(row["mobility"] == "conjugative");
    CHECK(row["markers"] == "T4CP:0.90,MOBP:0.70,MOBQ:0.60,VirB4:0.50");
    CHECK(pool({{"a", 900, 0.1F, {{Gene::mobp, 0.49F}}}, {"b"}})["class"] == "non-mob");
}

TEST_CASE("No relaxase means non-mob only in a whole plasmid", "[bin]") {
    std::vector<Contig> contigs = {{"a", 1000, 0.9F}, {"b", 1000, 0.9F}};
    Row row = pool(contigs, {"--complete"});
    CHECK(row["class"] == "non-mob");
    CHECK(row["evidence"] == "no-relaxase");

    row = rows_of(run_bin("a,x\nb,x\nlost,x\n", table_of(contigs), {"--complete"}).out).at(0);
    CHECK(row["class"] == "MOBF");
    CHECK(row["note"] == "the input lacks contigs of this bin");

    contigs[0].complete = true;
    CHECK(pool(contigs)["evidence"] == "signature");
    contigs[1].complete = true;
    CHECK(pool(contigs)["evidence"] == "no-relaxase");

    const auto without_genes = table_of({{.id = "a", .signature_only = true}});
    check_refused(run_bin("a,x\n", without_genes, {"--complete"}), {"--signature-only"});
}

TEST_CASE("A bin has the origin of most of the bases that have one", "[bin]") {
    std::vector<Contig> contigs = {
        {.id = "a", .length = 1001, .origin = Origin::chromosome}, {"b"}, {"c", 5000, -1}};
    CHECK(pool(contigs)["class"] == "chromosomal");
    CHECK(pool(contigs)["non-mob_score"] == "NA");
    CHECK(pool(contigs, {"--no-screen"})["class"] == "non-mob");
    contigs[0].length = 999;
    CHECK(pool(contigs)["class"] == "non-mob");
    CHECK(pool(contigs)["note"] == "some contigs look chromosomal");

    contigs[0] = {.id = "a", .length = 2000, .origin = Origin::uncertain};
    CHECK(pool(contigs, {}, Task::classify)["origin"] == "plasmid");
    contigs[0].length = 2001;
    Row row = pool(contigs, {}, Task::classify);
    CHECK(row["origin"] == "uncertain");
    CHECK(row["mob"] == "non-mob");
    CHECK(row["trans"] == "non-transmissible");
    CHECK(pool(contigs)["class"] == "uncertain");
    CHECK(pool(contigs, {"--complete"})["mobility"] == "no-relaxase");
}

TEST_CASE("A bin of one contig has that contig's row", "[bin][property]") {
    Random random(Catch::rngSeed());
    const auto contigs = random_contigs(random, 300);
    std::string bins = "contig\tbin\n";
    for (const Contig& contig : contigs) bins += line_for(contig, fmt::format("\"\"{}\"", contig.id));
    for (const Task task : {Task::trans, Task::mob, Task::classify}) {
        const auto table = table_of(contigs, task);
        auto rows = rows_of(run_bin(bins, table).out);
        for (Row& row : rows) {
            row.erase("contigs");
            row.erase("deciding_contig");
        }
        REQUIRE(rows == rows_of(table));
    }
}

TEST_CASE("Bins agree with a plain mean, however the rows are sharded", "[bin][property]") {
    Random random(Catch::rngSeed());
    auto contigs = random_contigs(random, 400);
    std::string bins = "contig\tbin\n";
    std::map<std::string, std::vector<Row>> members;
    const auto contig_rows = rows_of(table_of(contigs));
    for (std::size_t i = 0; i < contigs.size(); ++i) {
        for (const auto number : std::set{random.below(150), random.below(150)}) {
            bins += line_for(contigs[i], fmt::format("b{}", number));
            members[fmt::format("b{}", number)].push_back(contig_rows[i]);
        }
    }
    const auto whole = run_bin(bins, table_of(contigs)).out;
    REQUIRE(rows_of(whole).size() == members.size());
    for (Row bin : rows_of(whole)) {
        double weighted = 0;
        double bases = 0;
        for (Row contig : members.at(bin["id"])) {
            if (contig["class"] == "NA") continue;
            weighted += std::stod(contig["mobf_score"]) * std::stod(contig["length"]);
            bases += std::stod(contig["length"]);
        }
        CAPTURE(bin["id"]);
        REQUIRE(bin["contigs"] == std::to_string(members[bin["id"]].size()));
        REQUIRE((bin["class"] == "NA") == (bases == 0));
        if (bin["evidence"] == "signature" && bin["mobf_score"] != "NA")
            REQUIRE(std::stod(bin["mobf_score"]) == Approx(weighted / bases).margin(0.0001));
    }

    random.shuffle(contigs);
    const auto first = table_of({contigs.begin(), contigs.begin() + 150});
    const auto second = table_of({contigs.begin() + 150, contigs.end()});
    const TempFolder folder;
    CHECK(run_bin(bins, first + second).out == whole);
    CHECK(run_bin(bins, "", {folder.write("2.tsv", second), folder.write("1.tsv", first)}).out == whole);
}

TEST_CASE("Every binner's table gives the same bins", "[bin]") {
    const std::string bins = GENERATE(
        "a\t1\nb\t1\nc\t2\nd\t0\n", "ContigName\tClusterId\na\t1\nb\t1\nc\t2\nd\t0\n",
        "a len=1\t1\nb len=10\t1\nc len=100\t2\n", "1\ta\n1\tb\n2\tc\n", "1 a\n1  b\n2 c\n",
        "clustername\tcontigname\n1\ta\n1\tb\n2\tc\n", "contig\tbin\na\t1\nb\t1\nc\t2\nd\t-1\n",
        "contig_id,cluster_id\na.concoct_part_0,1\na.concoct_part_1,1\nb.concoct_part_0,1\nc,2\n",
        "number Bin\na 1\nb 1\nc 2\nd Unbinned\n",
        "number Contig_name Prediction Bin\na Sa_LN:i:1_dp:f:1 Plasmid 1\nb Sb_LN:i:9 Plasmid 1\n"
        "c Sc_LN:i:9 Plasmid 2\n",
        "file_id\tcluster_id\tcontig_id\nx.fa\t1\tx.fa|a|length=1\nx.fa\t1\tx.fa|b\n"
        "x.fa\t2\tx.fa|c_length=100_depth=1x\nx.fa\tchromosome\tx.fa|d|length=1000\n",
        "sample_id\tmolecule_type\tprimary_cluster_id\tcontig_id\nx\tplasmid\t1\ta\nx\tplasmid\t1\tb len=10\n"
        "x\tplasmid\t2\tc\nx\tchromosome\t7\td\n",
        "#Pls_ID\tFlow\tGC_bin\t\tContigs\n1\t\t1.6\t0.5-0.6\t\ta:1.0,b:2.0\n2\t\t1.7\t0.5-0.6\t\tc:1.0\n",
        "\xEF\xBB\xBFMy bins;;\r\n;;\r\n\" BIN \";Comment;Contig ID\r\n1;\"x; y\";a\r\n1;; "
        "b\r\n;;\r\n2;;c\r\n;;d",
        "Sequenz;Gruppe\na;1\nb;1\nc;2\nd;NA\n", "contig,bin\na,1\nb,1\ncontig,bin\nc,2\n",
        "a\t1\nb\t1\nc\t2\nd\t0.0\n", "contig,bin\na,1\nb,1\nc,2\nd,NaN\n", "bin\tcontigs\n1\ta, b\n2\tc\n");
    CAPTURE(bins);
    CHECK(bins_found(run_bin(bins, tens({"a", "b", "c", "d"}))) == "1:11 2:100");
}

TEST_CASE("Bin 0 is unbinned only in MetaBAT2's table", "[bin]") {
    const auto table = tens({"a", "b"});
    CHECK(holds(run_bin("a\t0\nb\t1\n", table).err, "--zero bin"));
    CHECK(bins_found(run_bin("a\t0\nb\t1\n", table, {"--zero", "bin"})) == "0:1 1:10");
    CHECK(bins_found(run_bin("a,0\nb,1\n", table)) == "0:1 1:10");
    CHECK(holds(run_bin("a,0\nb,1\n", table).err, "--zero unbinned"));
    CHECK(bins_found(run_bin("a,0\nb,1\n", table, {"--zero", "unbinned"})) == "1:10");
    CHECK(bins_found(run_bin("contig\tbin\na\t0\nb\t1\n", table)) == "0:1 1:10");
    CHECK(bins_found(run_bin("a\t0\nb\t-1\n", table)) == "0:1");
    CHECK(bins_found(run_bin("0\ta\n1\tb\n", table)) == "0:1 1:10");
}

TEST_CASE("Columns that the ids cannot tell apart must be named", "[bin]") {
    const auto table = tens({"1", "2", "3"});
    CHECK(bins_found(run_bin("1,1\n2,1\n3,2\n", table)) == "1:11 2:100");
    CHECK(bins_found(run_bin("1,1\n1,2\n2,3\n", table)) == "1:11 2:100");
    check_refused(run_bin("1,2\n2,3\n", table), {"--contig-column"});
    check_refused(run_bin("other_1,1\nother_2,1\n", table), {"--contig-column"});
    CHECK(bins_found(run_bin("1,2\n2,3\n", table, {"--contig-column", "2"})) == "1:10 2:100");
    check_refused(run_bin("1,x,p\n2,y,p\n", table), {"--bin-column"});
    CHECK(bins_found(run_bin("1,x,p\n2,y,p\n", table, {"--contig-column", "1", "--bin-column", "3"})) ==
          "p:11");
    CHECK(bins_found(run_bin("contig,bin,final\n1,x,p\n2,y,p\n", table, {"--bin-column", "Final"})) ==
          "p:11");
    check_refused(run_bin("contig,bin\n1,x\n", table, {"--bin-column", "final"}), {"no header"});
    check_refused(run_bin("contig bin\n1 my bin\n", table), {"more cells"});
    check_refused(run_bin("1\n2\n", table), {"a contig and a bin"});
    check_refused(run_bin(">1\nACGT\n", table), {"FASTA"});
}

TEST_CASE("A name stands for itself before any other id", "[bin]") {
    const auto table = tens({"a", "a.concoct_part_0", "gi|7|", "gi"});
    CHECK(bins_found(run_bin("a.concoct_part_0,x\nf.fasta|gi|7||plasmid,y\n", table)) == "x:10 y:100");
}

TEST_CASE("A folder of FASTA files is a set of bins", "[bin]") {
    const TempFolder folder;
    folder.write("bins/run.1.fa", ">a text\nACGT\n>b\nACGT\n");
    folder.write("bins/run.002.FASTA", ">c\nACGT\n>a\nACGT\n");
    for (const auto* other : {"run.unbinned.fa", "run.tooShort.fa", "run.noclass", "._run.1.fa", "run.log"})
        folder.write(std::string("bins/") + other, ">d\nACGT\n");
    const auto table = tens({"a", "b", "c", "d"});
    CHECK(bins_found(run_plasmob({"bin", "-b", folder.path("bins"), "-t", "0"}, table)) ==
          "run.002:101 run.1:11");
    check_refused(run_plasmob({"bin", "-b", folder.path()}, table), {"no .fa"});
    CHECK(run_plasmob({"bin", "-b", folder.path("bins"), "-o", folder.path("bins/run.1.fa")}, table)
              .exit_code == 2);
}

TEST_CASE("What either side lacks is counted, and no match is an error", "[bin]") {
    const auto table = tens({"a", "b", "c", "d"});
    const auto result = run_bin("a,x\nb,-1\nlost,x\ngone,y\n", table);
    CHECK(bins_found(result) == "x:1");
    CHECK(holds(result.err, "the input lacks: 2, such as 'lost'"));
    CHECK(holds(result.err, "in a bin: 1, listed as unbinned: 1, not listed: 2"));
    check_refused(run_bin("contig,bin\nlost,x\n", table), {"'lost'", "'a'"});
    CHECK(bins_found(run_bin("", table)).empty());
    CHECK(bins_found(run_bin("a,x\n", "")).empty());
    CHECK(holds(run_bin("a,x\n", table_of({}, Task::trans)).out, "id\tlength\tscore"));
}

TEST_CASE("Bins are keyed on sample, and an id must name one contig", "[bin]") {
    check_refused(run_bin("a,x\n", tens({"a", "b", "a"})), {"'a' twice"});
    CHECK(bins_found(run_bin("b,x\n", tens({"a", "b", "a"}))) == "x:10");

    const auto two = table_of({{"a", 1}, {"b", 10}, {"a", 100, 0.5F, {}, "t"}, {"c", 1000, 0.5F, {}, "t"}});
    CHECK(bins_found(run_bin("contig,bin,sample\na,x,t\na,x,s\nb,x,s\nb,x,t\n", two)) == "x:11 x:100");
    CHECK(bins_found(run_bin("contig,bin,sample\na,x,t\n", two)) == "x:100");
    check_refused(run_bin("a,x\n", two), {"'s' and 't'", "'sample' column"});
    check_refused(run_bin("contig,bin,sample\na,x,u\na,x,v\n", two), {"--sample"});
    CHECK(bins_found(run_bin("a,x\n", table_of({{"a", 7}, {"a", 7, 0.5F, {}, "t"}}))) == "x:7 x:7");

    const auto split_bin = run_bin("b,x\nc,x\n", two, {"--complete"});
    CHECK(bins_found(split_bin) == "x:10 x:1000");
    CHECK(!holds(split_bin.out, "no-relaxase"));
    CHECK(bins_found(run_bin("b,x\nc,x\n", two, {"--sample", "both"})) == "x:1010");
}

TEST_CASE("the members file lists each contig with its bin's call", "[bin]") {
    const TempFolder folder;
    const auto table = table_of({{"a", 10, 0.1F}, {"b", 20, 0.5F, {{Gene::mobv, 0.8F}}}, {"c"}});
    REQUIRE(run_bin("a,x\nb,x\na,y\n", table, {"--members", folder.path("members.tsv")}).exit_code == 0);
    CHECK(folder.read("members.tsv") ==
          "contig\tbin\tclass\tscore\tmobility\tevidence\tdeciding_contig\tcontig_class\tcontig_"
          "length\tsample\n"
          "a\tx\tMOBV\t0.9800\tNA\trelaxase\tb\tnon-mob\t10\ts\n"
          "b\tx\tMOBV\t0.9800\tNA\trelaxase\tb\tMOBV\t20\ts\n"
          "a\ty\tnon-mob\t0.9000\tNA\tsignature\tNA\tnon-mob\t10\ts\n");
}

TEST_CASE("A damaged or mixed table of calls is refused", "[bin]") {
    const auto table = table_of({{"a", 1000, 0.25F, {{Gene::t4cp, 0.8F}}}});
    const auto with = [&](std::string_view good, std::string_view bad) {
        return run_bin("a,x\n", std::string(table).replace(table.rfind(good), good.size(), bad));
    };
    check_refused(run_bin("a,x\n", table.substr(0, table.size() - 9)), {"cut short"});
    check_refused(with("0.2500", "0,2500"), {"mobf_score", "'0,2500'"});
    check_refused(with("0.2500", "nan"), {"mobf_score"});
    check_refused(with("0.2500", "NA"), {"mobf_score"});
    check_refused(with("0.7500", "0.0000"), {"sum to 1"});
    check_refused(with("1000", "-1"), {"length"});
    check_refused(with("T4CP:0.80", "T4CP"), {"markers"});
    check_refused(with("non-mob", "MOBX"), {"class"});
    check_refused(with("markers", "genes"), {"no column 'markers'"});
    check_refused(run_bin("a,x\n", table + table_of({{"b"}}, Task::trans)), {"one task"});
    check_refused(run_bin("a,x\n", table, {"--task", "trans"}), {"one task"});
    check_refused(run_bin("a,x\n", table, {"--signature-only"}), {"without --signature-only"});
    check_refused(run_bin("a,x\n", table + table_of({{.id = "b", .signature_only = true}})),
                  {"with --signature-only"});

    std::string saved = "My calls\n" + table;
    std::ranges::replace(saved, '\t', ',');
    CHECK(run_bin("a,x\n", saved).out == run_bin("a,x\n", table).out);
    CHECK(with("0.2500", "2.5E-01").out == run_bin("a,x\n", table).out);
}

TEST_CASE("NameIndex numbers names as a map would", "[bin][property]") {
    Random random(Catch::rngSeed());
    NameIndex index;
    std::map<std::string, std::uint32_t> plain;
    for (int trial = 0; trial < 5000; ++trial) {
        const auto name = random_dna(random, random.below(8));
        REQUIRE(index.find(name).has_value() == plain.contains(name));
        const auto number = plain.emplace(name, plain.size()).first->second;
        REQUIRE(index.add(name) == number);
        REQUIRE(index[number] == name);
    }
}
}  // namespace plasmob::testing
