#include <fmt/core.h>

#include "plasmob/bin/membership.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/run.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
/// `bin=ids ` for each bin.
std::string bins_of(BinList list, std::initializer_list<std::string_view> ids = {"a", "b", "c"}) {
    Contigs contigs;
    for (const auto id : ids) contigs.add(id, "s", Call());
    contigs.finish();
    const Membership membership = match_bins(std::move(list), contigs);
    std::string text;
    for (const Bin& bin : membership.bins) {
        text += fmt::format("{}=", membership.names[bin.name]);
        for (const auto member : membership.members_of(bin)) text += contigs.ids()[contigs[member].id];
        text += bin.partial ? "+ " : " ";
    }
    return text;
}

BinList table(std::string_view text, const BinColumns& columns = {}) {
    const TempFolder folder;
    return read_bin_table(folder.write("bins", text), columns);
}
}  // namespace

TEST_CASE("a bin table keeps its rows after a sort, R or pandas", "[bin][tables]") {
    const std::string text =
        GENERATE("a\tx\nb\tx\ncontig\tbin\nc\ty\n", "x,1,a\nx,2,b\ny,3,c\nbin,size,contig\n",
                 "Bins,of Monday\ncontig,bin\na,x\nb,x\nc,y\n", "contig\tbin\n1\ta\tx\n2\tb\tx\n3\tc\ty\n",
                 "\"contig\" \"bin\"\n\"1\" \"a\" \"x\"\n\"2\" \"b\" \"x\"\n\"3\" \"c\" \"y\"\n",
                 ",contig,bin\n0,a,x\n1,b,x\n2,c,y\n", "contig,bin\na,x\nb,x\nc,y\na,<NA>\nb,NULL\nc,#N/A\n");
    CAPTURE(text);
    CHECK(bins_of(table(text)) == "x=ab y=c ");
}

TEST_CASE("a bin table may not name a column twice", "[bin][tables]") {
    for (const auto* header : {"contig,bin,Bin,x", "contig,bin,x,contig", "contig,bin,sample,sample"})
        CHECK(
            holds(refusal_of([&] { table(std::string(header) + "\na,x,y,z\n"); }), "two columns are named"));
    CHECK(bins_of(table("contig,bin,bin\na,x,y\n", {"", "3"})) == "y=a ");
}

TEST_CASE("a contig that CONCOCT cut up goes to the bin of most parts", "[bin][tables]") {
    const std::string parts =
        "contig_id,cluster_id\na.concoct_part_0,1\na.concoct_part_1,2\na.concoct_part_2,2\n"
        "b.concoct_part_0,3\nb.concoct_part_1,1\nc,1\n";
    CHECK(bins_of(table(parts)) == "1=c 2=a 3=b ");
    CHECK(bins_of(table(parts), {"c"}) == "1=c ");
    CHECK(bins_of(table(parts), {"a.concoct_part_0", "a.concoct_part_1", "a.concoct_part_2", "b", "c"}) ==
          "1=a.concoct_part_0c 2=a.concoct_part_1a.concoct_part_2 3=b ");
}

TEST_CASE("every file in a folder of bins is read or named", "[bin][tables]") {
    const TempFolder folder;
    folder.write("bins/x.fa", ">a\nACGT\n");
    folder.write("bins/y.mfa", ">b\nACGT\n");
    folder.write("bins/z.fa.zstd", ">c\nACGT\n");
    for (const auto* other : {"x.ffn", "w.contigs", ".v.fa"})
        folder.write(std::string("bins/") + other, ">d\nAC\n");
    CHECK(bins_of(read_bin_folder(folder.path("bins"))) == "x=a y=b z=c ");
    CHECK(holds(run_plasmob({"bin", "-b", folder.path("bins")}).err, "'.v.fa', 'w.contigs', 'x.ffn'"));
}
}  // namespace plasmob::testing
