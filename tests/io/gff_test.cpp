#include "plasmob/io/gene_hits.hpp"
#include "plasmob/io/gff_line.hpp"
#include "plasmob/io/gff_reader.hpp"
#include "plasmob/scoring/gene_rows.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
TEST_CASE("Derives_from tells apart the genes of one transcript", "[io][gff]") {
    const TempFolder folder;
    LineReader lines(folder.write("genes.gff",
                                  "a\t.\tCDS\t1\t9\t.\t+\t0\tParent=t;Derives_from=first\n"
                                  "a\t.\tCDS\t11\t19\t.\t+\t0\tParent=t;Derives_from=second\n"
                                  "a\t.\tCDS\t21\t29\t.\t+\t0\tParent=t;Derives_from=second\n"));
    const auto parts = read_gff(lines).sequences.at(0).parts;
    CHECK(parts.at(0).gene != parts.at(1).gene);
    CHECK(parts.at(1).gene == parts.at(2).gene);
}

TEST_CASE("GFF3 is escaped as its specification says", "[io][gff]") {
    CHECK(gff_escaped_id("a|b (c);\xC3\xA9") == "a|b%20%28c%29%3B%C3%A9");
    CHECK(gff_escaped_value("a|b (c)/\xC3\xA9;=&,%\t\x7F") == "a|b (c)/\xC3\xA9%3B%3D%26%2C%25%09%7F");
}

TEST_CASE("the --genes file gives back the names that went in", "[io][gff]") {
    const std::string name = GENERATE("plain", "#a/b;c=%41", "\"quoted\"", "ends in a space ");
    MarkerHit hit{};
    hit.place = {90, 120};
    hit.reverse = true;
    hit.marker = {Gene::mobf, 0.75F};
    std::string rows(gff_header);
    append_gene_rows(rows, name, 100, std::span(&hit, 1), name);
    const TempFolder folder;
    LineReader lines(folder.write("genes.gff", rows));
    const GeneHit read = next_gene_hit(lines).value();
    CHECK(read.id == name);
    CHECK(read.sample == name);
    CHECK(read.name == "MOBF");
    CHECK((read.place.begin == 90 && read.place.end == 120 && read.reverse && read.confidence == 0.75F));
    CHECK(!next_gene_hit(lines));
}
}  // namespace plasmob::testing
