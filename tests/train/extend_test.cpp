#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "plasmob/evidence/references.hpp"
#include "plasmob/evidence/relatives.hpp"
#include "plasmob/train/added_words.hpp"
#include "plasmob/train/kept_words.hpp"
#include "plasmob/train/word_profiles.hpp"
#include "support/example.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/table.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"

namespace plasmob {
namespace {
using namespace testing;
namespace fs = std::filesystem;

const std::string released = PLASMOB_SOURCE_DIR "/tests/released/0.1.0/models";

std::map<std::string, std::string> files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::directory_iterator(folder))
        files[entry.path().filename()] = read_file(entry.path());
    return files;
}

std::vector<WordFacts> facts_of(const WordTable& table, std::span<const ProteinWord> words) {
    std::vector<WordFacts> facts(words.size());
    table.look_up(words, facts);
    return facts;
}

/// The share of a plasmid's words that one group holds, of this class.
double share_held_once(const std::string& folder, const std::string& letters, std::size_t mob_class) {
    const auto facts = facts_of(open_words(folder, false), kept_words(encode(letters), true));
    const auto held = std::ranges::count_if(facts, [&](const WordFacts& word) {
        return word.plasmids.group_level() == 1 && word.plasmids.mass_level(mob_class) > 0;
    });
    return static_cast<double>(held) / static_cast<double>(facts.size());
}

ModelFile empty_table() {
    ThreadPool pool(1);
    return ModelFile(AddedWords().take_model({}, std::nullopt, pool));
}
}  // namespace

TEST_CASE("profiles add up as their masses do", "[extend][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 500; ++trial) {
        const WordProfile left{random.next() >> 16};
        const WordProfile right{random.next() >> 16};
        for (std::size_t c = 0; c <= class_count; ++c) {
            double mass = 0;
            for (const unsigned level : {left.mass_level(c), right.mass_level(c)})
                mass += level == 0 ? 0 : std::exp2(level);
            const long expected = mass == 0 ? 0 : std::min(15L, std::lround(std::log2(mass)));
            CAPTURE(Catch::rngSeed(), trial, c);
            REQUIRE((left + right).mass_level(c) == expected);
        }
    }
}

TEST_CASE("added words are those of a plain map, and none wears away in later extensions",
          "[extend][property]") {
    Random random(Catch::rngSeed());
    ThreadPool pool(2);
    std::vector<ProteinWord> words(2000);
    for (ProteinWord& word : words) word.key = random.next();
    const AddedWords::Holders holders{{0, 0, 1, 2},
                                      {word_masses(3'000, 1), word_masses(50'000, 1), word_masses(9'000, 0)}};
    std::vector<WordProfile> expected(words.size());
    std::optional<ModelFile> added;
    for (int round = 0; round < 6; ++round) {
        AddedWords gathered;
        for (std::size_t i = 0; i < words.size(); ++i) {
            std::set<std::uint32_t> holding;
            for (std::uint32_t plasmid = 0; plasmid < holders.of_plasmid.size(); ++plasmid) {
                if (random.below(8) != 0) continue;
                gathered.add(plasmid, std::span(&words[i], 1));
                holding.insert(holders.of_plasmid[plasmid]);
            }
            ClassScores masses{};
            for (const std::uint32_t holder : holding) {
                for (std::size_t c = 0; c < class_count; ++c) masses[c] += holders.masses[holder][c];
            }
            expected[i] = expected[i] + profile_of(masses, holding.size());
        }
        added = ModelFile(gathered.take_model(holders, added, pool));
    }
    CAPTURE(Catch::rngSeed());
    const auto is_held = [](WordProfile profile) { return profile.bits != 0; };
    CHECK(added->text("distinct_words") == std::to_string(std::ranges::count_if(expected, is_held)));
    on_every_target([&] {
        const auto facts = facts_of(WordTable(empty_table(), std::nullopt, added), words);
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < words.size(); ++i)
            wrong += facts[i].plasmids.bits != expected[i].bits ? 1 : 0;
        // A few share a fingerprint.
        CHECK(wrong <= added->array<std::uint64_t>("spare").size() + 12);
        CHECK(wrong < words.size() / 15);
    });
}

TEST_CASE("extend adds to the models of 0.1.0, and to its own, and counts near-copies once", "[extend]") {
    Random random(1);
    const TempFolder folder;
    const std::string first = random_dna(random, 8'000);
    const std::string copy = first.substr(50);
    const std::string second = random_dna(random, 8'000);
    const std::string labels = folder.write("labels.tsv",
                                            "id\tmob\thost\tlineage\n"
                                            "first\tMOBQ\t\tBacteria;Vibrionaceae;Vibrio\n"
                                            "copy\tMOBQ\t\t\n"
                                            "phage\tvirus\t\t\n");
    const std::string fasta = as_fasta({first}, "first") + as_fasta({copy}, "copy") +
                              as_fasta({second}, "phage") + as_fasta({second}, "unlisted");
    const auto before = files_in(released);
    const std::string one = folder.path("one");
    output_of({"extend", "--models", released, "--labels", labels, "-o", one, "-j1"}, fasta);
    output_of({"extend", "--models", released, "--labels", labels, "-o", folder.path("same"), "-j3"}, fasta);
    const auto extended = files_in(one);
    CHECK((extended == files_in(folder.path("same"))));
    CHECK(std::ranges::includes(extended, before));
    CHECK((files_in(released) == before));

    const std::size_t mobq = index_of(Gene::mobq);
    CHECK(share_held_once(one, first, mobq) > 0.9);
    CHECK(share_held_once(one, second, non_mob) < 0.05);
    CHECK(open_words(one, false).groups()[mobq] == open_words(released, false).groups()[mobq] + 1);

    const std::string two = folder.path("two");
    const std::string more =
        folder.write("more.tsv", "id,mob,host\nsecond,non-mob,Vibrio cholerae\nfirst,MOBQ,\nagain,MOBQ,\n");
    output_of(
        {"extend", "--models", one, "--labels", more, "-o", two},
        as_fasta({second}, "second") + as_fasta({first}, "first") + as_fasta({first.substr(90)}, "again"));
    CHECK((files_in(one) == extended));
    CHECK(share_held_once(two, first, mobq) > 0.9);
    CHECK(share_held_once(two, second, non_mob) > 0.9);
    CHECK(open_words(two, false).groups()[mobq] == open_words(one, false).groups()[mobq]);
    CHECK(named_rows(folder.read("two/added.tsv")).size() == 4);
    const auto sketches = open_sketches(two);
    CHECK(sketches.at(0).lineage_of(2) == "Bacteria;Vibrionaceae;Vibrio");
    CHECK(find_relative(sketches, encode(second), true, true).value().name == "second");
    CHECK(find_relative(sketches, encode(first), true, true).value().host == "Vibrio");
}

TEST_CASE("extend labels plasmids by their markers", "[extend]") {
    const TempFolder folder;
    const std::string fasta = as_fasta({example_sequences().at(0)}, "mobile") + ">short\nACGT\n";
    const std::string hosts = folder.write("hosts.tsv", "id\thost\nmobile\tKlebsiella pneumoniae\nshort\t\n");
    output_of({"extend", "--models", released, "-o", folder.path("plain")}, fasta);
    output_of({"extend", "--models", released, "-o", folder.path("hosts"), "--labels", hosts}, fasta);
    CHECK(folder.read("plain/added.tsv") == "id\tlength\tmob\tlineage\nmobile\t41576\tMOBF\tNA\n");
    CHECK(folder.read("hosts/added.tsv") == "id\tlength\tmob\tlineage\nmobile\t41576\tMOBF\tKlebsiella\n");
}

TEST_CASE("extend refuses bad input, and leaves both folders as they were", "[extend]") {
    const TempFolder folder;
    const std::string plasmid = as_fasta({example_sequences().at(0)});
    const std::string base = folder.path("base");
    const std::string output = folder.path("output");
    for (const std::string& made : {base, output})
        output_of({"extend", "--models", released, "-o", made}, plasmid);
    const auto before = files_in(base);
    const auto refusal = [&](const std::string& to, const std::string& fasta,
                             const std::string& labels = "") {
        std::vector<std::string> arguments = {"extend", "--models", base, "-o", to};
        if (!labels.empty()) arguments.push_back("--labels=" + folder.write("labels.tsv", labels));
        const RunResult result = run_plasmob(arguments, fasta);
        CHECK(result.exit_code != 0);
        return result.err;
    };
    fs::create_directory_symlink(base, folder.path("link"));
    for (const std::string& within : {base, base + "/", base + "/inner", folder.path("link")})
        CHECK(holds(refusal(within, plasmid), "built on"));
    CHECK(holds(refusal(output, plasmid + plasmid), "a second sequence"));
    CHECK(holds(refusal(output, plasmid, "id\tmob\nx\tMOBZ\n"), "MOBZ"));
    CHECK(holds(refusal(output, plasmid, "id\tclass\nx\tMOBF\n"), "needs a column"));
    CHECK(holds(refusal(output, plasmid, "id\tmob\nx\tMOBF\ny\tMOBF\n"), "none of the sequence files"));
    CHECK(holds(refusal(folder.path("new"), ">x\nACGT\n"), "no plasmid to add"));
    CHECK_FALSE(fs::exists(folder.path("new")));
    CHECK((files_in(base) == before));

    std::string damaged = before.at("added-words.model");
    damaged.back() ^= 1;
    folder.write("base/added-words.model", damaged);
    CHECK(holds(refusal(output, plasmid), "damaged"));
    CHECK((files_in(output) == before));
}
}  // namespace plasmob
