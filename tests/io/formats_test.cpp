// The formats that say more of a record than its id and bases.
#include <fmt/core.h>
#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "plasmob/io/feature_location.hpp"
#include "plasmob/io/sequence_reader.hpp"
#include "plasmob/io/shape.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// For each record its id, its bases or the length of a long one's turn, its topology and any depth.
std::string records_at(const std::string& path) {
    SequenceReader reader{LineReader(path), CodingFeatures::read};
    std::string records;
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records) {
            const Shape shape = shape_of(record, TopologyChoice::automatic);
            records += fmt::format(
                "{}={}{}{} ", record.id,
                record.bases.size() < 50 ? decode(record.bases) : std::to_string(shape.turn.length()),
                std::array{"", "/linear", "/circular"}[static_cast<int>(shape.topology)],
                record.depth ? fmt::format("/{}x", *record.depth) : "");
        }
    }
    return records;
}

std::string records_in(std::string_view text) {
    const TempFolder folder;
    return records_at(folder.write("input", text));
}

std::string records_piped(const std::string& text) {
    const TempFolder folder;
    const std::string path = folder.path("pipe");
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
    const std::jthread writer([&] { std::ofstream(path) << text; });
    return records_at(path);
}

std::string as_on_windows(std::string_view text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char byte : text) saved += byte == '\n' ? "\r\n" : std::string(1, byte);
    return saved;
}
}  // namespace

TEST_CASE("each format gives ids, bases, topology and depth", "[formats]") {
    const auto [text, expected] = GENERATE(table<std::string, std::string>({
        {">a circular=true depth=2x\nAC\n>b\nGT\n", "a=AC/circular/2x b=GT "},
        {"@a circular=no\nAC\n+\nII\n", "a=AC/linear "},
        {">a;size=3;\nAC\n", "a;size=3;=AC "},
        {"S\ta\tAC\tdp:f:1.5\nS\tb\tGT\tKC:i:8\nS\tc\tA\nS\td\tC\nS\te\tG\nS\tptg000001c\tT\trd:i:7\n"
         "L\ta\t-\ta\t-\t0M\nL\tb\t+\tb\t+\t0M\nL\tc\t+\tb\t+\t0M\nL\td\t+\td\t-\t0M\nP\tp\ta+\t*\n",
         "a=AC/circular/1.5x b=GT/linear/4x c=A/linear d=C/linear e=G ptg000001c=T/circular/7x "},
        {"H\tVN:Z:2.0\nE\t*\ta+\ta+\t3\t4$\t0\t1\t1M\nS\ta\t4\tACGA\n", "a=ACGA/circular "},
        {">EDGE_1_cov_2:EDGE_1_cov_2;\nAAC\n>EDGE_1_cov_2':EDGE_1_cov_2';\nGTT\n"
         ">EDGE_2:EDGE_2;\nAG\n>EDGE_2':EDGE_2',EDGE_3;\nCT\n>EDGE_3':EDGE_2;\nAAG\n>EDGE_4;\nC\n>EDGE_3;"
         "\nCTT\n",
         "EDGE_1_cov_2=AAC/circular/2x EDGE_2=AG/linear EDGE_3=CTT/linear EDGE_4=C "},
        {"#FASTG:begin;\n>a:a;\nAC\n#FASTG:end;\n", "a=AC/circular "},
        {"##gff-version 3\na%7C1\ts\tregion\t1\t2\t.\t+\t.\tIs_circular=true\n##FASTA\n>a|1\nAC\n>b\nGT\n",
         "a|1=AC/circular b=GT "},
        {"C\ts\tCDS\t1\t2\t.\t+\t0\tID=g\n>C\nAC\n", "C=AC "},
        {"LOCUS       A  12 bp DNA circular BCT\nVERSION     X1.2  GI:3\nCOMMENT     see\n            "
         "ORIGIN\n"
         "ORIGIN\n        1 acgtacgtac gt\n//\n\nLOCUS       b 2 bp ds-DNA linear\nVERSION     .\nORIGIN\n 1 "
         "gr\n//\n",
         "X1.2=ACGTACGTACGT/circular b=GN/linear "},
        {"LOCUS       NODE_1_cov_7.622 bp DNA\nVERSION\nORIGIN\n 1 ac\n//\n", "NODE_1_cov_7.62=AC "},
        {"ID   X1; SV 2; circular; DNA; STD; PRO; 4 BP.\nXX\nSQ   Sequence 4 BP;\n     acgt    4\n//\n"
         "ID   old standard; DNA; 1 BP.\nSV   X2.1\nSQ\n a 1\n//\nID   XXX; XXX; linear; 1 BP.\nAC * "
         "_c1\nSQ\n c\n//\n",
         "X1.2=ACGT/circular X2.1=A c1=C/linear "},
    }));
    CAPTURE(text);
    CHECK(records_in(text) == expected);
    CHECK(records_piped(text) == expected);
    CHECK(records_in(as_on_windows("My plasmids\n" + text)) == expected);
}

TEST_CASE("a GFA link's overlap is left out of the circle, exact or not", "[formats]") {
    Random random(1);
    const std::string segment = "S\ta\t" + random_dna(random, 1000) + "\n";
    CHECK(records_in(segment + "L\ta\t+\ta\t+\t55M\n") == "a=945/circular ");
    CHECK(records_in(segment + "L\ta\t+\ta\t+\t*\n") == "a=1000/circular ");
    CHECK(records_in(segment + "L\ta\t+\ta\t+\t2000M\n") == "a=1000/circular ");
}

TEST_CASE("a damaged record, or one without DNA, is refused with its line and cause", "[formats]") {
    const std::string locus = "LOCUS       a 4 bp DNA\n";
    const std::string sequence = "ORIGIN\n 1 acgt\n//\n";
    const auto with_cds = [&](const std::string& cds) {
        return locus + "FEATURES\n     CDS    " + cds + '\n' + sequence;
    };
    const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
        {locus + "CONTIG      join(X1.1:1..4)\n//\n", "input:3: record 'a' has no sequence"},
        {locus + "ORIGIN\n//\n", "record 'a' has no sequence"},
        {"LOCUS       p 4 aa\nORIGIN\n 1 mkta\n//\n", "input:1: record 'p' holds protein"},
        {"ID   P_ECOLI   Reviewed;   4 AA.\n", "record 'P_ECOLI' holds protein"},
        {locus + "ORIGIN\n 1 ac", "cut short"},
        {locus + locus + sequence, "input:2: record 'a' does not end in '//'"},
        {locus + "ORIGIN\n 1 acg\n//\n", "has 3 bases, but its first line says 4"},
        {locus + sequence + ">b\nAC\n", "input:5: expected a line with LOCUS"},
        {with_cds("join(1..2,"), "input:3: cannot read the location 'join(1..2,'"},
        {with_cds("1..3\n                     /codon_start=4"), "input:4: codon_start must be"},
        {"##gff-version 3\n##FASTA\n", "no sequences after ##FASTA"},
        {"S\ta\tAC\nL\ta\t+\ta", "input:2: this link has too few fields"},
    }));
    const std::string message = refusal_of([text = text] { records_in(text); });
    const bool named = holds(message, cause);
    CAPTURE(text, message);
    CHECK(named);
}

TEST_CASE("feature locations give their parts in reading order", "[formats]") {
    using Parts = std::vector<LocationPart>;
    const auto parts_of = [](std::string_view text) {
        return parse_location(text, 100).value_or(FeatureLocation{}).parts;
    };
    CHECK(parts_of("<3..>9") == Parts{{{2, 9}, false}});
    CHECK(parts_of("complement(join(1..4,7))") == Parts{{{6, 7}, true}, {{0, 4}, true}});
    CHECK(parts_of("join(complement(7),1..4)") == Parts{{{6, 7}, true}, {{0, 4}, false}});
    CHECK(parts_of("complement(91..5)") == Parts{{{0, 5}, true}, {{90, 100}, true}});
    CHECK(parse_location("join(1..4,X1.1:5..9)", 0).value_or(FeatureLocation{}).remote);
    for (const auto* text : {"", "0..4", "9..4", "3^4", "1..4)", "join()", "join(1..4", "1..99999999999"})
        CHECK_FALSE(parse_location(text, 0));
}
