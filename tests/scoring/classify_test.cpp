#include <algorithm>

#include <regex>

#include "support/example.hpp"
#include "support/sequences.hpp"
#include "support/table.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// The example's records.
enum { transfer_region, mobq_plasmid, non_mob_plasmid, chromosome = 9 };

NamedRow classified(const std::string& letters, std::string_view header,
                    std::vector<std::string> options = {}) {
    options.insert(options.begin(), "classify");
    return named_rows(output_of(options, as_fasta({letters}, header))).at(0);
}

NamedRow as_circle(const std::string& letters) {
    return classified(letters, "x circular=true");
}

/// Where the aligned part of the only relaxase lies, zero-based and half-open, and whether it is on the
/// reverse strand.
std::pair<Interval, bool> relaxase_in(const std::string& letters) {
    const TempFolder folder;
    std::ignore = classified(letters, "x circular=true", {"--genes", folder.path("genes")});
    const std::string genes = folder.read("genes");
    const auto lines = split(genes, '\n');
    const auto hit =
        std::ranges::find_if(lines, [](auto line) { return line.find("Name=MOB") != line.npos; });
    REQUIRE(hit != lines.end());
    const auto cells = split(*hit, '\t');
    return {{*parse_number<std::size_t>(cells.at(3)) - 1, *parse_number<std::size_t>(cells.at(4))},
            cells.at(6) == "-"};
}

/// The example's MOBQ plasmid, turned so that the relaxase domain starts it, and that domain's length.
std::pair<std::string, std::size_t> from_relaxase() {
    std::string letters = example_sequences()[mobq_plasmid];
    if (relaxase_in(letters).second) letters = reverse_complement_of(letters);
    const Interval domain = relaxase_in(letters).first;
    return {letters.substr(domain.begin) + letters.substr(0, domain.begin), domain.length()};
}

bool notes(const NamedRow& row, std::string_view text) {
    return row.at("note").find(text) != std::string::npos;
}
}  // namespace

TEST_CASE("classify has its documented columns", "[classify]") {
    std::string header = output_of({"classify"});
    std::ranges::replace(header, '\t', ' ');
    CHECK(
        header ==
        "id length topology origin mob trans mobility replicons relaxases mpf orit nearest nearest_distance "
        "host "
        "evidence known depth plasmid_score chromosome_score virus_score eukaryote_score trans_score "
        "mobb_score "
        "mobc_score mobf_score mobh_score mobl_score mobm_score mobp_score mobq_score mobt_score mobv_score "
        "non-mob_score markers note sample\n");
}

TEST_CASE("classify agrees with trans and mob, which never contradict each other", "[classify][property]") {
    Random random(Catch::rngSeed());
    const auto real = example_sequences();
    std::vector<std::string> pieces;
    for (int i = 0; i < 400; ++i) {
        const std::string& source = random.pick(real);
        pieces.push_back(source.substr(random.below(source.size() - 100), random.between(100, 2000)));
    }
    const auto all = named_rows(output_of({"classify"}, as_fasta(pieces)));
    const auto trans = named_rows(output_of({"trans"}, as_fasta(pieces)));
    const auto mob = named_rows(output_of({"mob"}, as_fasta(pieces)));
    for (std::size_t i = 0; i < all.size(); ++i) {
        CAPTURE(Catch::rngSeed(), pieces[i]);
        const NamedRow& row = all[i];
        double sum = 0;
        for (const std::string origin : {"plasmid", "chromosome", "virus", "eukaryote"})
            sum += std::stod(row.at(origin + "_score"));
        REQUIRE(sum == Approx(1).margin(1e-9));
        REQUIRE(row.at("trans_score") == trans[i].at("score"));
        REQUIRE(row.at("mobf_score") == mob[i].at("mobf_score"));
        REQUIRE((row.at("mob") == "NA") ==
                (row.at("origin") != "plasmid" && row.at("origin") != "uncertain"));
        if (row.at("origin") == "plasmid") {
            REQUIRE(row.at("trans") == trans[i].at("class"));
            REQUIRE(row.at("mob") == mob[i].at("class"));
        }
        REQUIRE(!(row.at("mob") == "non-mob" && row.at("trans") == "transmissible"));
        REQUIRE(!(row.at("mob").starts_with("MOB") && row.at("trans") == "non-transmissible"));
    }
}

TEST_CASE("a plasmid is named alike wherever its circle is opened, and in mob_typer's table", "[classify]") {
    const std::string letters = example_sequences()[1];
    const NamedRow row = as_circle(letters);
    CHECK(row.at("replicons") == "Col156");
    CHECK(row.at("nearest") == "NC_016840");
    CHECK(row.at("host") == "Enterobacteriaceae");
    CHECK(as_circle(letters.substr(1500) + letters.substr(0, 1500)) == row);

    const TempFolder folder;
    const std::string fasta = as_fasta({letters});
    const std::string table = output_of({"classify", "--complete", "--format", "mob-typer"}, fasta);
    CHECK(named_rows(table).at(0).at("rep_type(s)") == "Col156");
    CHECK(named_rows(table).at(0).at("predicted_mobility") == "mobilizable");
    CHECK(output_of({"bin", "--format", "mob-typer", "-b", folder.write("bins.tsv", "contig\tbin\nx\tx\n")},
                    as_fasta({letters}, "x circular=true")) == table);
    CHECK(output_of({"classify", "-o", "/dev/null", "--genes", "-"}, fasta).find("Name=Col156;") !=
          std::string::npos);
}

TEST_CASE("a whole bin is not said to lack a relaxase that a gap or its origin hides", "[classify]") {
    const std::string letters = example_sequences()[1];
    std::smatch found;
    const std::string genes = output_of({"mob", "-o", "/dev/null", "--genes", "-"}, as_fasta({letters}));
    REQUIRE(std::regex_search(genes, found, std::regex(R"(protein_match\t(\d+)\t(\d+))")));
    const std::size_t begin = std::stoul(found[1]) - 1;
    const std::size_t length = std::stoul(found[2]) - begin;
    const TempFolder folder;
    const auto as_bin = [&](const std::string& bins, const std::string& fasta) {
        return named_rows(output_of({"bin", "--complete", "-b", folder.write("bins.tsv", bins)}, fasta))
            .at(0);
    };

    const std::string with_gap = std::string(letters).replace(begin, length, length, 'N');
    const NamedRow gapped =
        as_bin("x\tp\ny\tp\n", as_fasta({with_gap}) + as_fasta({example_sequences()[2]}, "y"));
    CHECK(gapped.at("mobility") == "NA");
    CHECK(gapped.at("note").find("run of N") != std::string::npos);

    const std::size_t middle = begin + length / 2;
    for (const char* bins : {"x\tp\n", "p\tx\n"}) {
        const NamedRow rotated = as_bin(bins, as_fasta({letters.substr(middle) + letters.substr(0, middle)}));
        CHECK(rotated.at("markers") == as_circle(letters).at("markers"));
    }
}

TEST_CASE("classify lists each record's resistance genes", "[classify]") {
    const TempFolder folder;
    const std::string table =
        folder.write("amr.tsv", "Contig id\tElement symbol\nCP003226.1\tblaTEM\nCP003226.1\ttet(A)\n");
    const auto rows = named_rows(output_of({"classify", "--amr", table, example}));
    CHECK(rows.at(0).at("genes") == "NA");
    CHECK(rows.at(1).at("genes") == "blaTEM,tet(A)");
}

TEST_CASE("no repeat of one or two codons is taken for a marker", "[classify]") {
    const std::vector<std::string> codons = {"AAA", "AAT", "GAA", "CGC", "GCC", "TAT", "ATT", "GAT", "CAA"};
    std::vector<std::string> repeats;
    for (const std::string& first : codons) {
        for (const std::string& second : codons) {
            std::string& letters = repeats.emplace_back();
            while (letters.size() < 2000) letters.append(first).append(second);
        }
    }
    for (const NamedRow& row : named_rows(output_of({"classify", "--no-screen"}, as_fasta(repeats))))
        CHECK(row.at("markers") == "NA");
}

TEST_CASE("a chromosome is one whether or not it is complete", "[classify]") {
    // As long as a chromosome, since a small whole molecule is seldom one.
    const std::string piece = example_sequences()[chromosome];
    std::string letters;
    for (std::size_t copy = 0; copy < 24; ++copy) letters += piece.substr(30 * copy);
    for (const NamedRow& row :
         {classified(letters, "x"), classified(letters, "x", {"--complete"}), as_circle(letters)}) {
        CHECK(row.at("origin") == "chromosome");
        for (const auto* column : {"mob", "trans", "mobility", "trans_score", "non-mob_score"})
            CHECK(row.at(column) == "NA");
    }
    const NamedRow unscreened = classified(letters, "x", {"--no-screen"});
    CHECK(unscreened.at("origin") == "plasmid");
    CHECK(unscreened.at("plasmid_score") == "NA");
}

TEST_CASE("the summary points to --no-screen only for input that is mostly plasmid DNA", "[classify]") {
    const auto real = example_sequences();
    const auto points = [&](const std::vector<std::string>& sequences) {
        return run_plasmob({"mob"}, as_fasta(sequences)).err.find("--no-screen") != std::string::npos;
    };
    CHECK(points({real[transfer_region], real[chromosome]}));
    CHECK_FALSE(points({real[mobq_plasmid], real[chromosome]}));
}

TEST_CASE("a circle is complete, unless --topology says otherwise", "[classify]") {
    const std::string letters = example_sequences()[non_mob_plasmid];
    const NamedRow marked = classified(letters, "1 length=3353 depth=9.10x circular=true");
    CHECK(marked.at("topology") == "circular");
    CHECK(marked.at("depth") == "9.10");
    CHECK(marked.at("mobility") == "no-relaxase");
    CHECK(classified(letters, "x circular=true", {"--topology", "linear"}).at("mobility") == "NA");
    CHECK(classified(letters, "x", {"--topology", "circular"}).at("mobility") == "no-relaxase");
    const NamedRow linear = classified(letters, "x topology=linear", {"--complete"});
    CHECK(linear.at("topology") == "linear");
    CHECK(linear.at("mobility") == "no-relaxase");
}

TEST_CASE("rotation, a terminal repeat and doubling change no answer", "[classify][property]") {
    Random random(Catch::rngSeed());
    for (const auto record : {mobq_plasmid, non_mob_plasmid}) {
        const std::string letters = example_sequences()[record];
        std::string fasta = as_fasta({letters}, "x circular=true");
        for (int trial = 0; trial < 12; ++trial) {
            const std::size_t origin = random.below(letters.size());
            std::string form = letters.substr(origin) + letters.substr(0, origin);
            if (trial % 3 > 0) form += form.substr(0, trial % 3 == 1 ? random.between(55, 141) : form.size());
            fasta += as_fasta({trial % 2 == 0 ? form : reverse_complement_of(form)},
                              trial % 3 == 0 ? "x circular=true" : "x");
        }
        auto rows = named_rows(output_of({"classify"}, fasta));
        CAPTURE(Catch::rngSeed());
        for (NamedRow& row : rows) {
            row.erase("length");
            REQUIRE(row == rows[0]);
        }
    }
}

TEST_CASE("a gene is placed as in the input, whatever repeat follows the circle", "[classify]") {
    const auto [letters, domain] = from_relaxase();
    const std::string cut = letters.substr(300) + letters.substr(0, 300);
    for (const bool reverse : {false, true}) {
        const std::string record =
            reverse ? reverse_complement_of(cut + cut.substr(0, 77)) : cut + cut.substr(0, 77);
        const auto [place, is_reverse] = relaxase_in(record);
        REQUIRE(is_reverse == reverse);
        const std::string gene =
            reverse ? reverse_complement_of(letters.substr(0, domain)) : letters.substr(0, domain);
        CHECK(record.substr(place.begin, 30) == gene.substr(0, 30));
        CHECK((record + record).substr(place.end - 30, 30) == gene.substr(domain - 30));
    }
}

TEST_CASE("a damaged relaxase is found and noted, or else not ruled out", "[classify]") {
    const auto [letters, domain] = from_relaxase();
    CHECK(as_circle(letters).at("note") == "NA");

    const NamedRow shifted = as_circle(std::string(letters).erase(domain / 2, 1));
    CHECK(shifted.at("mob") == "MOBQ");
    CHECK(shifted.at("mobility") == "mobilizable");
    CHECK(notes(shifted, "frameshift"));

    std::string opal = letters;
    for (std::size_t place = 0; place < domain; place += 3) {
        if (opal.substr(place, 3) == "TGG") opal[place + 2] = 'A';
    }
    REQUIRE(opal != letters);
    CHECK(as_circle(opal).at("relaxases") == "MOBQ");
    CHECK(notes(as_circle(opal), "code 4"));

    const NamedRow truncated = as_circle(std::string(letters).replace(domain / 6 * 3, domain, "TAATTAATTAA"));
    CHECK(notes(truncated, "truncated"));
    CHECK(truncated.at("mob") != "non-mob");

    const NamedRow hidden = as_circle(std::string(letters).replace(0, domain, domain, 'N'));
    CHECK(notes(hidden, "run of N"));
    CHECK(hidden.at("mob") != "non-mob");
    CHECK(hidden.at("mobility") == "NA");
}

TEST_CASE("no relaxase is ruled out in a plasmid that is full of indels", "[classify]") {
    Random random(22);
    const auto real = example_sequences();
    std::string letters = real[4];
    for (std::size_t place = 50; place < letters.size(); place += random.between(1, 150))
        letters.erase(place, 1);
    CHECK(as_circle(real[4]).at("mobility") == "no-relaxase");
    const NamedRow row = as_circle(letters);
    CHECK(notes(row, "open frames are broken"));
    CHECK(row.at("mob") != "non-mob");
}
