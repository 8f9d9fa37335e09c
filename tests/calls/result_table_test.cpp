#include "plasmob/calls/result_table.hpp"

#include <fmt/core.h>

#include "plasmob/report/entropy_counter.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
/// `id:length:score:sample ` for each row.
std::string rows_in(std::string_view text) {
    const TempFolder folder;
    ResultTable table{LineReader(folder.write("table", text))};
    std::string rows;
    while (table.next()) {
        REQUIRE(table.kind() == ResultTable::Kind::mob);
        rows += fmt::format("{}:{}:{}:{} ", table.id(), table.count(table.column("length")),
                            table.share(table.column("non-mob_score")).value_or(-1), table.sample());
    }
    return rows;
}

std::string refusal(std::string_view text) {
    return refusal_of([&] { rows_in(text); });
}

const std::string header = "id\tnon-mob_score\tlength\tsample\n";
}  // namespace

TEST_CASE("a table of results reads the same after R, pandas or a spreadsheet", "[calls][tables]") {
    const std::string text =
        GENERATE(header + "a\t0.2500\t100000\ts\nb\tNA\t7\ts\n",
                 header + "a\t0.2500\t100000\ts\n \nid\tlength\tnon-mob_score\tx\tsample\nb\t7\tNA\t\ts\n",
                 "id\tnon.mob_score\tlength\tsample\n1\ta\t0.25\t1e+05\ts\n2\tb\tNA\t7\ts\n",
                 "\"id\" \"non.mob_score\" \"length\" \"sample\"\n\"5\" \"a\" 0.25 100000 \"s\"\n\"2\" \"b\" "
                 "NA 7 \"s\"\n",
                 "\"\";\"id\";\"non.mob_score\";\"length\";\"sample\"\n\"1\";\"a\";0,25;100000;\"s\"\n\"2\";"
                 "\"b\";NA;7;\"s\"\n",
                 ",id,non-mob_score,length,sample\n0,a,0.25,100000.0,s\n1,b,,7.0,s\n",
                 "Made on,Monday,,\r\nSAMPLE,ID,NON-MOB_SCORE,LENGTH\r\ns,a,2.5E-01,100000\r\ns,b,NA,7\r\n");
    CAPTURE(text);
    CHECK(rows_in(text) == "a:100000:0.25:s b:7:-1:s ");
}

TEST_CASE("a table as plasmob wrote it keeps every byte of its names", "[calls][tables]") {
    CHECK(rows_in(header + "\"a\t1\t1\t s\nid\t1\t1\t\"t\"\n") == "\"a:1:1: s id:1:1:\"t\" ");
}

TEST_CASE("a table of results loses no row in silence", "[calls][tables]") {
    CHECK(holds(refusal("a\t1\t1\ts\n" + header + "z\t1\t1\ts\n"), "line 1 above it looks like a row"));
    std::string many;
    for (int row = 0; row < 200; ++row) many += "a\t1\t1\ts\n";
    CHECK(holds(refusal(many + header), "when sorting"));
    CHECK(holds(refusal("id\tnon-mob_score\tlength\tLength\tsample\na\t1\t1\t2\ts\n"), "two columns"));
    CHECK(holds(refusal(header + "a\t1\t1\ts\nb\t1\t1\ts\tx\n"), "5 cells"));
    CHECK(holds(refusal(header + "a\t1\t12.000\ts\n"), "whole number"));

    const TempFolder folder;
    LineReader headless(folder.write("calls", "a\t9\t0.5\tx\tNA\tNA\tNA\tx\t0.1\t0.1\tNA\ts\n"));
    CHECK(ResultTable::starts(headless));
    LineReader graph(
        folder.write("graph", "S\t1\tACGT\ta:i:1\tb:i:1\tc:i:1\td:i:1\te:i:1\tf:i:1\tg:f:0.5\n"));
    CHECK(!ResultTable::starts(graph));
}

TEST_CASE("an iea table keeps its amino acids in any letter case", "[calls][tables]") {
    const std::string names =
        GENERATE("ID\tLENGTH\tCODONS\tIEA_K\tIEA_STOP\tIEA_MEAN\tN_K\tN_STOP\tSAMPLE\n",
                 "Id\tLength\tCodons\tIea k\tIea Stop\tIea Mean\tN k\tN Stop\tSample\n");
    const TempFolder folder;
    ResultTable table{LineReader(folder.write("iea", names + "a\t9\t3\t0.5\t1\t0.75\t2\t1\ts\n"))};
    REQUIRE(table.next());
    EntropyCounter counter(1);
    counter.add(table, true);
    const EntropySummary summary = counter.finish();
    CHECK(summary.amino_acids == std::vector<std::string>{"K", "stop"});
    CHECK(summary.listed.at(0).entropies.at(0) == 0.5F);
}
}  // namespace plasmob::testing
