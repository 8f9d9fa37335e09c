#include <fmt/core.h>

#include <cmath>

#include "plasmob/base/random.hpp"
#include "plasmob/iea/group_labels.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/table_reader.hpp"
#include "plasmob/io/table_writer.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// `id=mob ` for each row.
std::string labels_in(std::string_view text) {
    const TempFolder folder;
    TableReader table{LineReader(folder.write("table", text))};
    table.read_header({"id", "mob"});
    std::string labels;
    while (table.next())
        labels += fmt::format("{}={} ", table.row()[*table.column("id")], table.row()[*table.column("mob")]);
    return labels;
}

std::string refusal(std::string_view text) {
    return refusal_of([&] { labels_in(text); });
}
}  // namespace

TEST_CASE("a table reads the same however it was saved", "[io]") {
    const std::string text = GENERATE(
        "id\tmob\na\tF,P\nb\tQ\n", "\xEF\xBB\xBFID\tMob\r\na\tF,P\r\nb\tQ", "mob\tx\tid\rF,P\t\ta\rQ\t\tb\r",
        "id,mob\na,\"F,P\"\nb,Q\n", "\"id\", \"mob\"\n\"a\", \"F,P\"\n\"b\", \"Q\"\n",
        "id;mob;x\na;F,P;0,5\nb;Q;0,7\n", "id   mob\na \tF,P \n b Q\n",
        " id \t mob\xC2\xA0\n a\t F,P \n\t\n\nb\tQ\t\n", "#id\tmob\na\tF,P\nb\tQ\n",
        "Labels, second try\nof the year\nby us\n\nid\tmob\na\tF,P\nb\tQ\n",
        "Labels; new,\n,\nid,mob\na,\"F,P\"\nb,Q\n,\n", "sep=|\nid|mob\na|F,P\nb|Q\n",
        "id,mob,note\na,\"F,P\",\"two\n\"\"lines\"\"\"\nb,Q,\n", "id\tmob\n1\ta\tF,P\n2\tb\tQ\n",
        "\"\",\"X.id\",\"mob\"\n\"1\",\"a\",\"F,P\"\n\"2\",\"b\",\"Q\"\n",
        "# Labels\tof Monday\nid\tmob\na\tF,P\nb\tQ\n", "id\tmob\na\tF,P\n\xEF\xBB\xBFid\tmob\nb\tQ\n");
    CAPTURE(text);
    CHECK(labels_in(text) == "a=F,P b=Q ");
}

TEST_CASE("cells keep what is theirs", "[io]") {
    CHECK(labels_in("id,mob\na;size=3,F\nb;size=1,Q\n") == "a;size=3=F b;size=1=Q ");
    CHECK(labels_in("id\tmob\na\"b\t\"c\"\"d\"\nshort\n") == "a\"b=c\"d short= ");
    CHECK(labels_in("id,mob\n").empty());
}

TEST_CASE("a table that is unclear is refused", "[io]") {
    CHECK(holds(refusal("id\tfamily\na\tF\n"), "no column 'mob'"));
    CHECK(holds(refusal(""), "no column 'id'"));
    CHECK(holds(refusal("id\tmob\tMOB\na\tF\tP\n"), "two columns are named 'mob'"));
    CHECK(holds(refusal("a\tF\t\nid\tmob\tgroup\nz\tQ\t\n"), "line 1 above it looks like a row"));
    CHECK(holds(refusal("id,mob\na,F,P\n"), "3 cells but its header has 2"));
    CHECK(holds(refusal("id,mob\n1,F,P\n2,Q\n"), "row names"));
    CHECK(holds(refusal("id\tmob\n\"a\tF\nb\tQ\n"), "opens on line 2 is never closed"));
    CHECK(holds(refusal("id\tmob\n\"a\tF\n\"b\tQ\n"), "opens on line 2 is not closed properly"));
    CHECK(holds(refusal(std::string(limits::columns, '\t') + "x\n"), "limit of 100000 columns"));
}

TEST_CASE("the labels of iea --compare lose no row", "[io]") {
    const TempFolder folder;
    const auto read = [&](std::string_view text) {
        return read_group_labels(LineReader(folder.write("labels", text)), "");
    };
    const GroupLabels expected = {{"a", "x"}, {"z", "y"}};
    CHECK(read("a,x\nid,label\nz,y\nn,<NA>\n") == expected);
    CHECK(read("id\tmobile\n1\ta\tx\n2\tz\ty\n") == expected);
    CHECK(read(",id,mobile\n0,a,x\n1,z,y\n") == expected);
    CHECK(holds(refusal_of([&] { read("a,1,x\nid,size,label\nz,2,y\n"); }), "looks like a row"));
    CHECK(holds(refusal_of([&] { read("id,label,LABEL\na,x,y\n"); }), "two columns are named 'label'"));
}

TEST_CASE("no text breaks a row", "[io]") {
    TableWriter tabs;
    tabs.text("a\tb\r\n\"\xFF").text("").text_or_na("").integer(-5).end_row();
    CHECK(tabs.rows() == "a b  \"\xFF\t\tNA\t-5\n");
    TableWriter commas(',');
    commas.text("a,b").text("c\"d").text("e f").end_row();
    CHECK(commas.rows() == "\"a,b\",\"c\"\"d\",e f\n");
}

TEST_CASE("a wide row keeps every cell", "[io]") {
    TableWriter table;
    std::string expected = "id";
    table.text("id");
    for (int shift = 0; shift < 64; ++shift) {
        table.integer(INT64_MIN >> shift).integer(INT64_MAX >> shift).number(shift / 4.0, 2).na();
        expected += fmt::format("\t{}\t{}\t{:.2f}\tNA", INT64_MIN >> shift, INT64_MAX >> shift, shift / 4.0);
    }
    table.end_row();
    CHECK(table.rows() == expected + '\n');
}

TEST_CASE("a run of cells is printed as its cells are one by one", "[io][property]") {
    Random random(Catch::rngSeed());
    std::vector<double> scores = {NAN, -NAN, -0.0, 0, 1, 1.5, 1.50001, -1e-9, 1e300, INFINITY};
    std::vector<std::uint64_t> counts = {0, 9, 10, 99, 100, 999, 1000, UINT64_MAX};
    std::string expected =
        "NA\tNA\t0.0000\t0.0000\t1.0000\t1.5000\t1.5000\t0.0000\t" + fmt::format("{:.4f}\tinf", 1e300);
    for (int trial = 0; trial < 20'000; ++trial) {
        // At a tie, and ever further from one on either side.
        scores.push_back((random.below(16'000) + 0.5 + (random.unit() - 0.5) * std::exp2(-(trial % 40))) /
                         1e4);
        expected += fmt::format("\t{:.4f}", scores.back());
        counts.push_back(random.below(2000));
    }
    for (const std::uint64_t count : counts) expected += fmt::format("\t{}", count);
    CHECK((TableWriter().integers({}).numbers(scores, 4).integers(counts).rows() == expected));
}

TEST_CASE("numbers are printed as fmt prints them", "[io][property]") {
    TableWriter table;
    table.number(std::nullopt, 2)
        .number(NAN, 2)
        .number(-0.0, 2)
        .number(-0.001, 2)
        .number(-1.5, 1)
        .number(0.99996, 4);
    CHECK(table.rows() == "NA\tNA\t0.00\t0.00\t-1.5\t1.0000");
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 20'000; ++trial) {
        const int decimals = random.below(9);
        // Every other value is at or next to a tie.
        const double value = trial % 2 == 0 ? random.unit() * std::pow(10, random.below(3))
                                            : (random.below(100'000) + 0.5) / std::pow(10, decimals);
        table.clear();
        REQUIRE(table.number(value, decimals).rows() == fmt::format("{:.{}f}", value, decimals));
    }
}
