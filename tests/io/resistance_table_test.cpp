#include "plasmob/io/resistance_table.hpp"

#include "plasmob/base/text.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
using Names = std::vector<std::string>;

const std::string new_header = "Protein id\tContig id\tStart\tStop\tStrand\tElement symbol\tElement name\n";
const std::string abricate_header = "#FILE\tSEQUENCE\tSTART\tEND\tSTRAND\tGENE\n";
const std::string new_table =
    new_header + "NA\t7\t1\t9\t+\taac(6')-Ib\t3'' \"x\"\nNA\t7\t20\t29\t-\tsul1\tx\n";
}  // namespace

TEST_CASE("each version of AMRFinderPlus and ABRicate is read", "[amr]") {
    const std::string table = GENERATE_COPY(
        std::string(new_table),
        std::string("Name\tProtein identifier\tContig id\tStart\tStop\tStrand\tGene symbol\tSequence name\n"
                    "x\tNA\t7\t1\t9\t+\taac(6')-Ib\tx\nx\tNA\t7\t20\t29\t-\tsul1\tx\n"),
        std::string("#FILE\tSEQUENCE\tSTART\tEND\tGENE\nx.fa\t7\t1\t9\taac(6')-Ib\nx.fa\t7\t20\t29\tsul1\n"),
        abricate_header + "x.fa\t7\t1\t9\t+\taac(6')-Ib\n" + abricate_header + "x.fa\t7\t20\t29\t-\tsul1\n");
    const TempFolder folder;
    const ResistanceGenes genes(Names{folder.write("amr.tsv", table)}, Names{"only"});
    CHECK(joined(genes.of("only", "7"), ",") == "aac(6')-Ib,sul1");
    CHECK(genes.of("only", "8").empty());
}

TEST_CASE("genes stay with their sample, though contig ids recur", "[amr]") {
    const TempFolder folder;
    const Names tables = {
        folder.write("all.tsv", abricate_header + "in/a.fa.gz\t7\t1\t9\t+\ttetA\nb.fa\t7\t1\t9\t+\tvanA\n"
                                                  "other.fa\t7\t1\t9\t+\termB\n"),
        folder.write("a_2.amrfinder.tsv", new_table)};
    const ResistanceGenes genes(tables, Names{"a", "a_2", "b"});
    CHECK(joined(genes.of("a", "7"), ",") == "tetA");
    CHECK(joined(genes.of("b", "7"), ",") == "vanA");
    CHECK(genes.of("a_2", "7").size() == 2);
    CHECK(joined(ResistanceGenes(Names{tables[0]}, Names{"b"}).of("b", "7"), ",") == "vanA");
}

TEST_CASE("a table that cannot be matched with contigs is refused", "[amr]") {
    const TempFolder folder;
    const auto refusal = [&](const std::string& table, const Names& samples) {
        return refusal_of(
            [&] { const ResistanceGenes genes(Names{folder.write("amr.tsv", table)}, samples); });
    };
    CHECK(holds(refusal(new_table, {"a", "b"}), "--name SAMPLE"));
    CHECK(holds(refusal("Protein id\tElement symbol\np\tsul1\n", {"a"}), "needs -n or -g"));
    CHECK(holds(refusal(new_header + "NA\t7\t1\n", {"a"}), "amr.tsv:2: this row lacks"));
    CHECK(refusal(new_header, {"a", "b"}).empty());
    CHECK(refusal("", {"a"}).empty());
}
