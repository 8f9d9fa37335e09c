#include <fmt/core.h>

#include <algorithm>

#include "plasmob/scoring/scorer.hpp"
#include "support/example.hpp"
#include "support/sequences.hpp"
#include "support/table.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
std::string repeated(const std::string& unit, std::size_t length) {
    std::string letters;
    while (letters.size() < length) letters += unit;
    return letters;
}
}  // namespace

TEST_CASE("the tables have their documented columns", "[scoring]") {
    const std::string shared =
        "\tmobility\trelaxases\tmarkers\tevidence\tknown\tchromosome_score\tnote\tsample\n";
    CHECK(output_of({"trans"}) == "id\tlength\tscore\tclass" + shared);
    CHECK(output_of({"mob"}) ==
          "id\tclass\tmobb_score\tmobc_score\tmobf_score\tmobh_score\tmobl_score\tmobm_score\t"
          "mobp_score\tmobq_score\tmobt_score\tmobv_score\tnon-mob_score\tlength" +
              shared);
}

TEST_CASE("the example's transfer region is conjugative and its chromosome is set aside", "[scoring]") {
    const auto mob = named_rows(output_of({"mob", example}));
    const auto trans = named_rows(output_of({"trans", example}));
    REQUIRE(mob.size() == 10);
    CHECK(mob[0].at("class") == "MOBF");
    CHECK(trans[0].at("class") == "transmissible");
    CHECK(mob[0].at("mobility") == "conjugative");
    CHECK(mob[0].at("evidence") == "relaxase");
    for (std::size_t i = 0; i < mob.size(); ++i) {
        CHECK((mob[i].at("class") == "chromosomal") == (i == 9));
        for (const auto* column : {"id", "length", "markers", "known", "chromosome_score"})
            CHECK(mob[i].at(column) == trans[i].at(column));
    }
    for (const auto* option : {"--no-screen", "--signature-only"}) {
        const NamedRow row = named_rows(output_of({"mob", option, example})).back();
        CHECK(row.at("class") != "chromosomal");
        CHECK(row.at("chromosome_score") == "NA");
    }
}

TEST_CASE("strand, case, order, headers and threads change no score", "[scoring][property]") {
    Random random(18);
    const auto real = example_sequences();
    std::vector<std::string> sequences = {repeated(real[0] + real[4], 270'000),
                                          real[3] + std::string(2000, 'N') + real[2]};
    for (int i = 0; i < 120; ++i) {
        const std::string& source = random.pick(real);
        sequences.push_back(source.substr(random.below(source.size()), random.between(40, 3300)));
    }
    std::vector<std::string> changed;
    for (const std::string& letters : sequences) {
        std::string other = reverse_complement_of(letters);
        for (char& letter : other) letter = letter == 'T' ? 'u' : static_cast<char>(std::tolower(letter));
        changed.insert(changed.begin(), other);
    }
    for (const auto* task : {"trans", "mob", "classify"}) {
        for (const auto* mode : {"--quiet", "--signature-only", "--complete"}) {
            CAPTURE(task, mode);
            auto rows = named_rows(output_of({task, mode, "-j", "3"}, as_fasta(changed)));
            std::ranges::reverse(rows);
            REQUIRE(rows == named_rows(output_of({task, mode, "-j", "1"}, as_fasta(sequences))));
        }
    }
}

TEST_CASE("every instruction set gives the same scores to within rounding", "[scoring]") {
    ThreadPool pool(1);
    const Scorer scorer({.task = Task::classify, .answer_all = true});
    for (const std::string& letters : example_sequences()) {
        const Sequence bases = encode(letters);
        const auto scores = [&] {
            const Call call = scorer.call(std::array{Query{bases}}, pool)[0];
            std::vector<float> all(call.mob->scores.begin(), call.mob->scores.end());
            all.insert(all.end(), call.origin_scores->begin(), call.origin_scores->end());
            all.push_back(call.trans->score);
            return all;
        };
        const std::vector<float> expected = scores();
        on_every_target([&] {
            const std::vector<float> found = scores();
            for (std::size_t i = 0; i < found.size(); ++i)
                CHECK(found[i] == Approx(expected[i]).margin(0.0005));
        });
    }
}

TEST_CASE("a record with too little to score keeps its row, with a note", "[scoring]") {
    Random random(19);
    const std::string fasta = as_fasta(
        {"", random_dna(random, 49) + "NNNN", repeated("ACGN", 400), example_sequences()[6].substr(0, 50)});
    for (const auto* task : {"trans", "mob"}) {
        const auto rows = named_rows(output_of({task}, fasta));
        REQUIRE(rows.size() == 4);
        CHECK(rows[1].at("length") == "53");
        CHECK(rows[2].at("note").starts_with("unknown bases"));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            CHECK((rows[i].at("class") == "NA") == (i < 3));
            CHECK(rows[i].at("note").starts_with("fewer than 50") == (i < 2));
        }
    }
}

TEST_CASE("sequence without signal gets no confident call", "[scoring]") {
    Random random(20);
    std::vector<std::string> sequences;
    for (const std::size_t length : {150, 1000, 20'000}) {
        for (const auto* unit : {"A", "C", "AT", "GC", "CAG", "GGC", "AAAT", "TTAGGG", "ACGTTGCAGGT"})
            sequences.push_back(repeated(unit, length));
        for (int i = 0; i < 10; ++i) sequences.push_back(random_dna(random, length));
    }
    for (const auto* task : {"trans", "mob"}) {
        const auto rows = named_rows(output_of({task}, as_fasta(sequences)));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            CAPTURE(task, sequences[i].size(), sequences[i].substr(0, 20));
            CHECK(rows[i].at("class") == "uncertain");
            CHECK(rows[i].at("evidence") == "signature");
        }
    }
}

TEST_CASE("no stricter threshold and no bin makes a repeat a call", "[scoring]") {
    const TempFolder folder;
    const std::string fasta = fmt::format(">a\n{0}\n>b\n{0}\n", repeated("A", 300));
    CHECK(named_rows(output_of({"trans", "--no-screen", "-t", "0.01"}, fasta)).at(0).at("class") ==
          "uncertain");
    CHECK(named_rows(output_of({"trans", "--no-screen", "-t", "0"}, fasta)).at(0).at("class") != "uncertain");
    const std::string bins = folder.write("bins.tsv", "contig\tbin\na\tx\nb\tx\n");
    const NamedRow bin =
        named_rows(output_of({"bin", "--task", "trans", "--no-screen", "-t", "0.01", "-b", bins}, fasta))
            .at(0);
    CHECK(bin.at("class") == "uncertain");
    CHECK(bin.at("note").starts_with(text_of(Note::no_signal)));
}

TEST_CASE("the length of a gap is no evidence", "[scoring]") {
    const std::string letters = example_sequences()[7];
    const auto with_gap = [&](std::size_t length) {
        return letters + std::string(length, 'N') + example_sequences()[8];
    };
    const auto rows = named_rows(output_of({"trans"}, as_fasta({with_gap(3000), with_gap(60'000)})));
    for (const NamedRow& row : rows) CHECK(std::stod(row.at("chromosome_score")) < 0.2);
    CHECK(std::stod(rows.at(0).at("score")) == Approx(std::stod(rows.at(1).at("score"))).margin(0.1));
}

TEST_CASE("PLASMOB_VECTORS limits the instruction set", "[scoring]") {
    const TempFolder folder;
    const std::string oldest = hwy::TargetName(hwy::SupportedAndGeneratedTargets().back());
    CHECK(run_script("PLASMOB_VECTORS=" + oldest + " $PLASMOB info", folder.path())
              .out.contains("instructions: " + oldest));
    CHECK(run_script("PLASMOB_VECTORS=none $PLASMOB info", folder.path()).exit_code == 2);
}

TEST_CASE("PlasTrans's format and threshold", "[scoring]") {
    const std::string fasta = ">a,\"b\n" + example_sequences()[0] + "\n>short\nACGT\n";
    const std::string score = named_rows(output_of({"trans", "--signature-only"}, fasta))[0].at("score");
    const auto expected = [&](std::string_view label) {
        return fmt::format("Header,Length,Score,Transmissibility\n\"a,\"\"b\",41576,{},{}\nshort,4,NA,NA\n",
                           score, label);
    };
    CHECK(output_of({"trans", "--signature-only", "--format", "plastrans"}, fasta) ==
          expected("Transmissible"));
    CHECK(output_of({"trans", "--signature-only", "--format", "plastrans", "-t", "0.5"}, fasta) ==
          expected("Uncertain"));
    CHECK(run_plasmob({"trans", "-t", "0.6"}).exit_code == 2);
}

TEST_CASE("the natural prior moves weight from rare families to common ones", "[scoring]") {
    Random random(21);
    const std::string fasta = as_fasta({random_dna(random, 300)});
    const NamedRow natural = named_rows(output_of({"mob"}, fasta))[0];
    const NamedRow equal = named_rows(output_of({"mob", "--prior", "equal"}, fasta))[0];
    CHECK(std::stod(natural.at("mobb_score")) < std::stod(equal.at("mobb_score")));
    CHECK(std::stod(natural.at("non-mob_score")) > std::stod(equal.at("non-mob_score")));
}

TEST_CASE("listed records alone are complete, and their genes may cross the origin", "[scoring]") {
    const TempFolder folder;
    const auto real = example_sequences();
    const auto genes_of = [&](const std::string& letters) {
        std::ignore =
            output_of({"mob", "--complete", "--genes", folder.path("g.gff3")}, ">a;b\n" + letters + "\n");
        return folder.read("g.gff3");
    };
    const std::string plain = genes_of(real[0]);
    const auto lines = split(plain, '\n');
    const auto relaxase = split(
        *std::ranges::find_if(lines, [](auto line) { return line.find("Name=MOBF") != line.npos; }), '\t');
    CHECK(lines[0] == "##gff-version 3");
    CHECK(relaxase.at(0) == "a%3Bb");
    const std::size_t origin = *parse_number<std::size_t>(relaxase.at(3)) + 299;
    const std::size_t end = *parse_number<std::size_t>(relaxase.at(4));
    const std::string rotated = genes_of(real[0].substr(origin) + real[0].substr(0, origin));
    CHECK(rotated.contains("Is_circular=true"));
    CHECK(rotated.contains(
        fmt::format("\t{}\t{}\t{}\t", real[0].size() - 299, real[0].size() + end - origin, relaxase.at(5))));

    const RunResult listed =
        run_plasmob({"mob", "--complete-ids", folder.write("ids", ">b whole\r\n\r\nlost\r\n")},
                    fmt::format(">a\n{0}\n>b\n{0}\n", real[4]));
    const auto rows = named_rows(listed.out);
    CHECK(rows.at(0).at("mobility") == "NA");
    CHECK(rows.at(1).at("mobility") == "no-relaxase");
    CHECK(listed.err.contains("lost"));
}

TEST_CASE("each row of --windows is that piece's own score", "[scoring]") {
    const TempFolder folder;
    const std::string letters = example_sequences()[4].substr(0, 4500);
    std::ignore = output_of({"trans", "--windows", folder.path("w.bed")}, as_fasta({letters}));
    const auto windows = named_rows(folder.read("w.bed"));
    REQUIRE(windows.size() == 3);
    CHECK(windows[1].at("start") == "1500");
    CHECK(windows[1].at("end") == "3000");
    CHECK(windows[1].at("score") ==
          named_rows(output_of({"trans"}, as_fasta({letters.substr(1500, 1500)})))[0].at("score"));
}

TEST_CASE("a damaged word table stops the run and leaves no table", "[scoring]") {
    const TempFolder folder;
    const RunResult result = run_script(
        fmt::format("mkdir m; ln -s '{0}'/models/*.model m; rm m/words.model; cp '{0}/models/words.model' m; "
                    "chmod u+w m/words.model;"
                    "dd if=/dev/zero of=m/words.model bs=1M seek=9 count=1 conv=notrunc status=none;"
                    "$PLASMOB mob '{1}' --models m -o out.tsv",
                    PLASMOB_SOURCE_DIR, example),
        folder.path());
    CHECK(result.exit_code == 1);
    CHECK(result.err.contains("words.model: the model is damaged"));
    CHECK(folder.names() == std::vector<std::string>{"m"});
}
