#include <map>
#include <string>
#include <vector>

#include "plasmob/base/text.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"
#include "support/sequences.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
using Row = std::map<std::string, std::string>;
using Arguments = std::vector<std::string>;

std::vector<Row> rows_of(const std::string& table) {
    const auto lines = split(table, '\n');
    const auto names = split(lines[0], '\t');
    std::vector<Row> rows(lines.size() - 2);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto cells = split(lines[row + 1], '\t');
        REQUIRE(cells.size() == names.size());
        for (std::size_t i = 0; i < names.size(); ++i) rows[row][std::string(names[i])] = cells[i];
    }
    return rows;
}

RunResult run_iea(Arguments arguments, std::string_view input) {
    arguments.insert(arguments.begin(), "iea");
    return run_plasmob(arguments, input);
}

std::vector<Row> iea(const Arguments& arguments, std::string_view input = {}) {
    const RunResult result = run_iea(arguments, input);
    INFO(result.err);
    REQUIRE(result.exit_code == 0);
    return rows_of(result.out);
}

void expect_failure(const Arguments& arguments, std::string_view input, std::string_view cause,
                    int exit_code = 1) {
    const RunResult result = run_iea(arguments, input);
    CAPTURE(input, cause, result.err);
    CHECK(result.exit_code == exit_code);
    CHECK(result.err.contains(cause));
}

std::string replaced(const std::string& text, char old, std::string_view with) {
    std::string result;
    for (const char letter : text) result += letter == old ? with : std::string_view(&letter, 1);
    return result;
}

/// A feature on the sequence `c`, from its third column on, with spaces for tabs and no score.
std::string feature(const std::string& columns) {
    const auto cells = split(columns, ' ');
    std::string line = "c\tsource";
    for (std::size_t i = 0; i < cells.size(); ++i) line.append(i == 3 ? "\t.\t" : "\t").append(cells[i]);
    return line + "\n";
}

const std::string circle = feature("region 1 30 + . Is_circular=true");

/// In alphabetical order.
std::string codons_in(const std::string& input) {
    const TempFolder folder;
    iea({"--counts", folder.path("counts.tsv")}, input);
    const Row counts = rows_of(folder.read("counts.tsv")).at(0);
    std::string codons;
    for (const auto& cell : counts) {
        for (int i = 0; cell.first.size() == 3 && i < std::stoi(cell.second); ++i) codons += cell.first + " ";
    }
    return std::string(trim(codons));
}

std::string codons_of(const std::string& features, const std::string& letters) {
    return codons_in(features + "##FASTA\n>c\n" + letters + "\n");
}

/// A circle with one CDS, whose lines `|` parts.
std::string flat_file(bool embl, const std::string& cds, const std::string& letters) {
    const std::string margin = embl ? "FT   " : "     ";
    return (embl ? "ID   c; circular; " : "LOCUS       c circular ") + std::to_string(letters.size()) +
           (embl ? " BP.\n" : " bp\nFEATURES\n") + margin + "CDS             " +
           replaced(cds, '|', '\n' + margin + std::string(16, ' ')) + '\n' + margin +
           "gene            1..3\n" + margin + "                /pseudo\n" + (embl ? "SQ\n" : "ORIGIN\n") +
           letters + "\n//\n";
}
}  // namespace

TEST_CASE("iea --cds prints counts beside values, and NA for what it has not seen", "[iea]") {
    const RunResult result = run_iea({"--cds"}, ">g1 note\nATGGCAGCCGCGGCTAAAAAAAAAAAGNNNTAAC\n>empty\n");
    CHECK(result.out.starts_with("id\tlength\tgenes\tcodons\tiea_A\tiea_C\t"));
    CHECK(result.err.find("records: 2 (1 without a gene); bases: 34; genes: 1; codons: 10") !=
          std::string::npos);
    const auto rows = rows_of(result.out);
    const Row expected = {{"id", "g1"},           {"length", "34"},    {"genes", "1"},
                          {"codons", "10"},       {"iea_A", "1.0000"}, {"iea_K", "0.8113"},
                          {"iea_stop", "0.0000"}, {"iea_C", "NA"},     {"n_C", "0"},
                          {"iea_mean", "0.6038"}, {"n_K", "4"},        {"sample", "stdin"}};
    for (const auto& cell : expected) CHECK(rows.at(0).at(cell.first) == cell.second);
    CHECK(rows.at(0).size() == 44);
    CHECK(rows.at(1).at("iea_mean") == "NA");
    CHECK(iea({}, "").empty());
}

TEST_CASE("iea --pool gives one row for each file, an empty one too", "[iea]") {
    const TempFolder folder;
    const auto rows = iea({"--cds", "--pool", folder.write("a.ffn", ">1\nAAATAA\n>2\nAAGTGA\n"),
                           folder.write("b.ffn", ""), folder.write("c.ffn", ">1\nAAA\n")});
    REQUIRE(rows.size() == 3);
    CHECK(rows[0].at("id") == "a");
    CHECK(rows[0].at("length") == "12");
    CHECK(rows[0].at("iea_K") == "1.0000");
    CHECK(rows[1].at("genes") == "0");
    CHECK(rows[2].at("iea_K") == "0.0000");
}

TEST_CASE("iea finds the same codons on either strand and at any thread count", "[iea]") {
    Random random(Catch::rngSeed());
    std::string forward;
    std::string reverse;
    for (int record = 0; record < 40; ++record) {
        const std::string letters = random_dna(random, record == 0 ? 300'000 : random.below(20'000), 0.001);
        forward += ">" + std::to_string(record) + "\n" + letters + "\n";
        reverse += ">" + std::to_string(record) + "\n" + reverse_complement_of(letters) + "\n";
    }
    const auto rows = iea({"-j", "1"}, forward);
    CHECK(rows.at(0).at("genes") != "0");
    CHECK(iea({"-j", "3"}, reverse) == rows);
}

TEST_CASE("iea gives a circle one row, however it is rotated, overlapped or doubled", "[iea][property]") {
    Random random(Catch::rngSeed());
    const std::size_t length = GENERATE(900, 5000, 80'000);
    const std::string letters = random_dna(random, length);
    const std::string many = letters + letters + letters + letters;
    std::string input = ">c circular=true\n" + letters + "\n";
    for (const std::size_t surplus : {std::size_t{0}, std::size_t{77}, length, length + 127}) {
        const std::string form = many.substr(random.below(length), length + surplus);
        const std::string header = surplus == 0 ? ">c circular=true\n" : ">c\n";
        for (const std::string& strand : {form, reverse_complement_of(form)}) input += header + strand + '\n';
    }
    auto rows = iea({}, input);
    CAPTURE(Catch::rngSeed(), length);
    for (Row& row : rows) row.erase("length");
    for (const Row& row : rows) CHECK(row == rows[0]);
}

TEST_CASE("iea finds a gene across the origin whole, unless --topology is linear", "[iea]") {
    std::string gene = "TAAGGAGGTAATAAAATG";
    for (int i = 0; i < 30; ++i) gene += "AAAGAACTGATTGATGCTAACGAATTAGTT";
    gene += "TAATTAGTTAGTTAACTAACTAA";
    const std::string rotated = gene.substr(400) + gene.substr(0, 400);
    const Row whole = iea({}, ">c\n" + gene + "\n").at(0);
    CHECK(whole.at("codons") == "302");
    CHECK(iea({}, ">c circular=true\n" + rotated + "\n").at(0) == whole);
    CHECK(iea({"--topology", "circular"}, ">c\n" + rotated + "\n>empty\n>short\nAC\n").at(0) == whole);
    CHECK(iea({"--topology", "linear"}, ">c circular=true\n" + rotated + "\n").at(0).at("genes") == "2");
}

TEST_CASE("the CDS features of GenBank and EMBL are the genes", "[iea]") {
    const bool embl = GENERATE(false, true);
    const auto codons = [&](const std::string& cds, const std::string& letters) {
        return codons_in(flat_file(embl, cds, letters));
    };
    CHECK(codons("3..11|/note=\"not|/pseudo|\"", "CCATGAAATAGCC") == "AAA ATG TAG");
    CHECK(codons("complement(<3..>12)|/codon_start=2", "CCCTATTTCATCC") == "AAA ATG TAG");
    CHECK(codons("join(9..12,|2..6)", "CAATAGCCATGAC") == "AAA ATG TAG");
    CHECK(codons("complement(join(8..12,1..4))", "TCATCCCCTATT") == "AAA ATG TAG");
    CHECK(codons("8..5", "AATAGCCATGA") == "AAA ATG TAG");
    CHECK(codons("1..6|/pseudo", "ATGTAA").empty());
    CHECK(codons("join(1..3,X1.1:1..3)", "ATGTAA").empty());
    CHECK(iea({}, flat_file(embl, "1..9|/transl_table=4", "ATGTGATAA")).at(0).at("n_stop") == "1");
    expect_failure({}, flat_file(embl, "1..90", "ATGTAA"), "a CDS ends at 90");
    expect_failure({"--cds"}, flat_file(embl, "1..6", "ATGTAA"), "leave out --cds");
    CHECK(run_iea({}, "LOCUS       c 2 bp\nORIGIN\nac\n//\n").err.find("no CDS feature") !=
          std::string::npos);
}

TEST_CASE("GFF genes are read by strand and phase", "[iea][gff]") {
    CHECK(codons_of(feature("CDS 3 11 + 0 ID=a"), "CCATGAAATAGCC") == "AAA ATG TAG");
    CHECK(codons_of(feature("CDS 3 11 - 0 ID=a"), "CCCTATTTCATCC") == "AAA ATG TAG");
    CHECK(codons_of(feature("CDS 1 11 + 2 ID=a"), "CCATGAAATAGCC") == "AAA ATG TAG");
    CHECK(codons_of(feature("CDS 3 12 - 1 ID=a"), "CCCTATTTCATCC") == "AAA ATG TAG");
    CHECK(codons_of(feature("CDS 1 1 + 2 ID=a") + feature("gene 1 6 + . ID=b"), "ATGTAA").empty());
    CHECK(codons_of(feature("CDS 1 4 + . .") + feature("CDS 5 7 + . ."), "ATGCTAA") == "ATG TAA");
}

TEST_CASE("the parts of a GFF gene are joined, in whatever order they are listed", "[iea][gff]") {
    const auto in_both_orders = [](const std::string& first, const std::string& second,
                                   const std::string& letters) {
        CAPTURE(first, second);
        CHECK(codons_of(feature(first) + feature(second), letters) == "AAC ATG TAG");
        CHECK(codons_of(feature(second) + feature(first) + feature(first), letters) == "AAC ATG TAG");
    };
    in_both_orders("CDS 1 4 + 0 ID=a", "CDS 7 11 + 2 ID=a", "ATGAGGACTAG");
    in_both_orders("CDS 8 11 - 0 Parent=a", "CDS 1 5 - 2 Parent=a", "CTAGTCCTCAT");
    // A ribosome that slips reads one base twice.
    in_both_orders("CDS 1 4 + 0 ID=a", "CDS 4 8 + 2 ID=a", "ATGACTAG");
    const std::string across = "ACTAG" + std::string(21, 'G') + "ATGA";
    in_both_orders("CDS 27 30 + 0 ID=a", "CDS 1 5 + 2 ID=a", across);
    in_both_orders("CDS 1 4 - 0 ID=a", "CDS 26 30 - 2 ID=a", reverse_complement_of(across));
    CHECK(codons_of(circle + feature("CDS 27 35 + 0 ID=a"), across) == "AAC ATG TAG");
    CHECK(codons_of(circle + feature("CDS 26 34 - 0 ID=a"), reverse_complement_of(across)) == "AAC ATG TAG");
    CHECK(codons_of(feature("CDS 1 4 + 0 ID=a;Parent=x") + feature("CDS 5 7 + 0 ID=a;Parent=y"), "ATGCTAA") ==
          "ATG TAA");
}

TEST_CASE("pseudogenes are left out, however they are marked", "[iea][gff]") {
    const std::string kept = feature("CDS 4 6 + 0 ID=k;product=pseudouridine-synthase;pseudo=false");
    for (const std::string& pseudogene :
         {feature("CDS 1 3 + 0 ID=a;pseudo=true"), feature("CDS 1 3 + 0 ID=a;pseudogene=unitary"),
          feature("CDS 1 3 + 0 ID=a;pseudo"),
          feature("CDS 1 3 + 0 Parent=g") + feature("pseudogene 1 3 + . ID=g"),
          feature("gene 1 3 + . ID=g;pseudo=True") + feature("mRNA 1 3 + . ID=m;Parent=g") +
              feature("CDS 1 3 + 0 Parent=m")})
        CHECK(codons_of(pseudogene + kept, "AAACCC") == "CCC");
}

TEST_CASE("the code that a GFF file states beats --table", "[iea][gff]") {
    const auto stops = [](const std::string& features, const std::string& table) {
        return iea({"--table", table}, features + ">c\nATGTGATAA\n").at(0).at("n_stop");
    };
    CHECK(stops(feature("CDS 1 9 + 0 ID=a"), "11") == "2");
    CHECK(stops(feature("CDS 1 9 + 0 ID=a"), "25") == "1");
    CHECK(stops(feature("CDS 1 9 + 0 ID=a;transl_table=4"), "11") == "1");
    CHECK(stops(feature("CDS 1 9 + 0 ID=a;transl_table=11"), "4") == "2");
    const std::string prodigal =
        "# Model Data: model=\"0|M|B|29.3|4|1\";gc_cont=29.30;transl_table=4;uses_sd=1\n";
    CHECK(stops(prodigal + feature("CDS 1 9 + 0 ID=1_1"), "11") == "1");
}

TEST_CASE("GFF reads the same as a spreadsheet saves it", "[iea][gff]") {
    const TempFolder folder;
    const auto rows_for = [&](const std::string& gff) {
        return iea({"--gff", folder.write("genes.gff", gff)}, ">c|1\nATGAGGACTGATAG\n>other\nATGTAA\n");
    };
    const std::string gff =
        "##gff-version 3\nc|1\ts\tCDS\t1\t4\t.\t+\t0\tID=a;transl_table=4\n"
        "c|1\ts\tCDS\t7\t14\t.\t+\t2\tID=a;transl_table=4\n";
    const auto clean = rows_for(gff);
    CHECK(clean.at(0).at("codons") == "4");
    CHECK(clean.at(1).at("genes") == "0");
    for (const char* separator : {",", ";", "  ", " \t "})
        CHECK(rows_for(replaced(gff, '\t', separator)) == clean);
    CHECK(rows_for(replaced(gff, '\n', "\t\t\r\n,,,\r\n")) == clean);
    CHECK(rows_for("\xEF\xBB\xBFMy genes\nseqid\tsource\ttype\tstart\tend\n" + gff) == clean);
    CHECK(rows_for("\"" + replaced(replaced(gff, '\t', "\",\""), '\n', "\"\n\"") + "\"") == clean);
    CHECK(rows_for(replaced(gff, '|', "%7C")) == clean);
}

TEST_CASE("GFF that is damaged or belongs to other sequences is refused", "[iea][gff]") {
    const TempFolder folder;
    const auto refuse = [&](const std::string& gff, std::string_view cause,
                            std::string_view input = ">c\nATGTAA\n") {
        expect_failure({"--gff", folder.write("genes.gff", gff), "-o", folder.path("out.tsv")}, input, cause);
        CHECK(folder.names() == Arguments{"genes.gff"});
    };
    const std::string good = feature("CDS 1 6 + 0 ID=a");
    refuse(good + feature("CDS 4 9 + 0 ID=b"), "genes.gff:2: a CDS ends at 9, but 'c' is only 6 bp long");
    refuse(circle + feature("CDS 1 9 + 0 ID=b"), "only 6 bp long");
    refuse(feature("CDS 6 1 + 0 ID=a"), "from 6 to 1");
    refuse(feature("CDS 0 5 + 0 ID=a"), "counts from 1");
    refuse(feature("CDS 1 6 . 0 ID=a"), "strand");
    refuse(feature("CDS 1 6 + 3 ID=a"), "phase");
    refuse(feature("CDS 1 6 + 0 transl_table=2"), "genetic code 2");
    refuse(feature("CDS 1,0 6 + 0 ID=a"), "genes.gff:1: not a GFF feature");
    refuse(good + "c\tsource\tCDS\t1", "genes.gff:2: not a GFF feature");
    refuse("c\ts\tstop_codon\t4\t6\t.\t+\t0\tgene_id \"a\";\n", "GTF");
    refuse(">c\nATGTAA\n", "not a GFF file");
    refuse("", "not a GFF file");
    refuse(good, "it has 'c', and the input has 'd'", ">d\nATGTAA\n");
    refuse(good, "two records are named 'c'", ">c\nATGTAA\n>c\nATGTAA\n");
    expect_failure({}, good, "give it to --gff");
    expect_failure({}, good + "##FASTA\n>d\nATG\n", "no sequence after ##FASTA");
    expect_failure({"--cds"}, good + "##FASTA\n>c\nATGTAA\n", "leave out --cds");
}

TEST_CASE("each GFF input keeps its own features, beside plain FASTA", "[iea][gff]") {
    const TempFolder folder;
    const std::string fasta = ">c\nAAACCCGGG\n";
    const auto rows =
        iea({folder.write("a.gff", feature("CDS 1 3 + 0 ID=a") + fasta), folder.write("b.fa", fasta),
             folder.write("c.gff", feature("CDS 1 9 + 0 ID=a") + fasta)});
    CHECK(rows.at(0).at("codons") == "1");
    CHECK(rows.at(1).at("codons") == "0");
    CHECK(rows.at(2).at("codons") == "3");
}

TEST_CASE("iea --compare tests two groups", "[iea]") {
    const TempFolder folder;
    // Lysine's entropy is 1, 1 and 0.9183 in a, b and c, and 0.9183, 0 and NA in d, e and f.
    const std::string genes =
        ">a\nAAAAAG\n>b\nAAGAAA\n>c\nAAAAAAAAG\n>d\nAAGAAGAAA\n>e\nAAA\n>f\nCCC\n>g\nAAA\n";
    const auto with = [&](const std::string& labels, Arguments arguments = {}) {
        arguments.insert(arguments.end(), {"--cds", "--compare", folder.write("labels.txt", labels)});
        return arguments;
    };
    const std::string labels = "d\tno\ne\tno\nf\tno\na\tyes\nb\tyes\nc\tyes\ng\tNA\nabsent\tmaybe\n";
    const auto rows = iea(with(labels), genes);
    REQUIRE(rows.size() == 20);
    // The p-value is R's, for wilcox.test(c(1, 1, 0.9183), c(0.9183, 0)).
    CHECK(rows[8] == Row{{"amino_acid", "K"},
                         {"mean_1", "0.9728"},
                         {"mean_2", "0.4592"},
                         {"auc", "0.9167"},
                         {"p_value", "0.2235"},
                         {"n_1", "3"},
                         {"n_2", "2"},
                         {"group_1", "yes"},
                         {"group_2", "no"}});
    CHECK(rows[0].at("p_value") == "NA");
    CHECK(iea(with(labels, {"--groups", "no,yes"}), genes).at(8).at("auc") == "0.0833");

    CHECK(iea(with("My plasmids\n\nplasmid;mobile\r\n" + replaced(labels, '\t', ";")), genes) == rows);
    const std::string wide = "Size,Class,ID\n1,yes,a\n2,YES,b\n3,yes,c\n4,no,d\n5,no,e\n6,no,f\n";
    CHECK(iea(with(wide), genes) == rows);
    CHECK(iea(with(wide, {"--label-column", "size", "--groups", "1,5"}), genes).at(8).at("auc") == "1.0000");

    expect_failure(with(labels + "g\tmaybe\n"), genes, "fall in 3: 'maybe', 'no', 'yes'");
    expect_failure(with(labels + "a\tno\n"), genes, "both 'yes' and 'no'");
    expect_failure(with(labels, {"--groups", "yes,maybe"}), genes, "no record is labelled 'maybe'");
    expect_failure(with("x\tyes\n"), genes, "it has 'x', and the input has 'a'");
}

TEST_CASE("iea refuses options that make no sense", "[iea]") {
    expect_failure({"--table", "2"}, "", "1, 4, 11, 15 and 25", 2);
    expect_failure({"--cds", "--gff", "genes.gff"}, "", "give one", 2);
    expect_failure({"--groups", "a,b"}, "", "need --compare", 2);
    expect_failure({"--compare", "labels.tsv", "--groups", "a"}, "", "two different labels", 2);
    expect_failure({"--compare", "labels.tsv", "--shard", "1/2"}, "", "leave out --shard", 2);
}
