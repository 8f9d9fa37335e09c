#include "plasmob/io/circle_list.hpp"

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
std::string ids_in(std::string_view text) {
    const TempFolder folder;
    std::string ids;
    for (const std::string& id : read_circle_list(folder.write("list", text))) ids += id + ' ';
    return ids;
}
}  // namespace

TEST_CASE("lists give all their ids, and tables those marked circular", "[circle_list]") {
    const std::string text =
        GENERATE("a\nc\n", "\xEF\xBB\xBF\"a\"\r\n\r\n c \r\n", "a,,\nc\t\t\n", "# each circular contig\na\nc",
                 ">a 12 circular contig, complete\n\"> c\tlen=9\"\n",
                 "a plasmid p1, complete sequence\nc length=9 depth=2x\n",
                 "#seq_name\tlength\tcov.\tcirc.\trepeat\na\t9\t9\tY\tN\nb\t9\t9\tN\tY\nc\t9\t9\tY\tN\n",
                 "seq_name length cov. circ.\na 9 9 +\nb 9 9 -\nc 9 9 +\n",
                 "seq_name\tlength\ttopology\na\t9\tDTR\nb\t9\tNo terminal "
                 "repeats\nc\t9\tDTR\nd\t9\tITR\ne|p\t9\tProvirus\n",
                 "My run\n\"contig_name\";\"length\";\"circular\"\r\na;9;True\r\nb;9;False\r\nc;9;TRUE\r\n");
    CAPTURE(text);
    CHECK(ids_in(text) == "a c ");
}

TEST_CASE("ids are spelt as in the sequence file", "[circle_list]") {
    CHECK(ids_in("#tigID\ttigLen\tsugCirc\n1\t9\tno\n12\t9\tyes\n") == "tig00000012 ");
    CHECK(ids_in("a;size=3;\n>b,1\n") == "a;size=3; b,1 ");
    CHECK(ids_in("").empty());
}

TEST_CASE("a table that would be misread as a list is refused", "[circle_list]") {
    for (const auto* text : {"a\t9\t9\tY\nb\t9\t9\tN\n", "id\tlength\na\t9\n", "a,yes\nb,no\n",
                             "\"a\";\"yes\"\n", "a 3360 90 Y\n", "a circular\nb linear\n"}) {
        CAPTURE(text);
        CHECK(holds(refusal_of([&] { ids_in(text); }), "list:1: '"));
    }
    CHECK(holds(refusal_of([] { ids_in("id,topology\na,DTR\nb,maybe\n"); }),
                "list:3: cannot tell whether 'maybe'"));
}
