#include "plasmob/evidence/relatives.hpp"

#include <cmath>
#include <map>
#include <set>

#include "plasmob/evidence/lineage.hpp"
#include "plasmob/train/train_sketches.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"

namespace plasmob {
namespace {
using namespace testing;

std::uint64_t number_of(const std::string& letters) {
    std::uint64_t number = 0;
    for (const char letter : letters) number = 4 * number + encode_base(letter);
    return number;
}

std::set<SketchKmer> slow_sketch(std::string letters, bool circular, std::uint32_t ceiling) {
    if (circular && letters.size() >= sketch_k) letters += letters.substr(0, sketch_k - 1);
    std::set<SketchKmer> kmers;
    for (std::size_t start = 0; start + sketch_k <= letters.size(); ++start) {
        const std::string forward = letters.substr(start, sketch_k);
        if (holds(forward, "N")) continue;
        const std::string reverse = reverse_complement_of(forward);
        const std::uint32_t rank = (half_rank(number_of(forward.substr(ranked_start, 8))) +
                                    half_rank(number_of(reverse.substr(ranked_start, 8)))) %
                                   rank_count;
        if (rank < ceiling) kmers.insert({sketch_key(number_of(std::min(forward, reverse))), rank});
    }
    return kmers;
}

std::string mutated(std::string letters, double rate, Random& random) {
    for (char& letter : letters) {
        if (random.unit() < rate) letter = "ACGT"[(encode_base(letter) + random.between(1, 3)) % 4];
    }
    return letters;
}

struct References {
    LabelledSet set;
    std::vector<SketchIndex> indexes;

    void add(const std::string& name, const std::string& letters, const std::string& lineage = "") {
        LabelledSequence& sequence = set.emplace_back();
        sequence.id = name;
        sequence.bases = encode(letters);
        sequence.lineage = lineage;
    }
    [[nodiscard]] ModelWriter model() const {
        ThreadPool pool(2);
        return train_sketches(set, pool);
    }
    std::optional<Relative> find(const std::string& letters, bool complete) {
        if (indexes.empty()) indexes.emplace_back(ModelFile(model()));
        return find_relative(indexes, encode(letters), complete, complete);
    }
};
}  // namespace

TEST_CASE("a sketch holds what a plain loop finds", "[relatives][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 40; ++trial) {
        std::string letters =
            random_dna(random, trial % 4 == 0 ? random.between(2040, 4200) : random.below(120), 0.005);
        if (trial % 3 == 0) letters += reverse_complement_of(letters.substr(0, 60));
        const bool circular = random.below(2) == 0;
        const std::uint32_t ceiling = random.between(lowest_ceiling, rank_count - 1);
        const auto expected = slow_sketch(letters, circular, ceiling);
        CAPTURE(Catch::rngSeed(), trial);
        on_every_target([&] {
            auto kmers = sketch_of(encode(letters), circular, ceiling).kmers;
            std::ranges::sort(kmers);
            REQUIRE(std::ranges::equal(kmers, expected));
        });
    }
}

TEST_CASE("an index counts shared k-mers as a plain loop does, also when merged", "[relatives][property]") {
    Random random(Catch::rngSeed());
    std::vector<SketchKmer> kmers = {{0, 0}, {UINT32_MAX, 0}};
    while (kmers.size() < 300) kmers.push_back({static_cast<std::uint32_t>(random.next()), 0});
    const auto draw = [&] {
        random.shuffle(kmers);
        return Sketch{lowest_ceiling, {kmers.begin(), kmers.begin() + random.between(0, 100)}};
    };
    std::vector<Sketch> references;
    std::optional<SketchIndex> index;
    std::vector<SketchIndex::Match> matches;
    for (int round = 0; round < 12; ++round) {
        SketchCollection collection;
        if (index) collection.add(*index);
        for (int i = 0; i < round; ++i) collection.add("name", "", references.emplace_back(draw()));
        index.emplace(ModelFile(collection.model("sketches")));

        const Sketch query = draw();
        std::map<std::size_t, std::size_t> expected;
        for (std::size_t i = 0; i < references.size(); ++i) {
            for (const SketchKmer kmer : references[i].kmers) {
                if (std::ranges::contains(query.kmers, kmer)) ++expected[i];
            }
        }
        index->find_matches(query, matches);
        std::map<std::size_t, std::size_t> found;
        for (const auto [reference, shared] : matches) found[reference] = shared;
        CAPTURE(Catch::rngSeed(), round);
        REQUIRE(found == expected);
    }
}

TEST_CASE("a plasmid and its fragments find their source, from either strand and any start", "[relatives]") {
    Random random(1);
    References references;
    const std::vector<std::string> plasmids = {random_dna(random, 2'500), random_dna(random, 20'000),
                                               random_dna(random, 120'000)};
    for (const std::string& letters : plasmids) references.add(std::to_string(letters.size()), letters);
    for (const std::string& letters : plasmids) {
        const std::string copy = mutated(letters, 0.02, random);
        const Relative whole = references.find(copy, true).value();
        CHECK(whole.name == std::to_string(letters.size()));
        CHECK(std::abs(whole.distance - 0.02) < 0.008);
        CHECK(whole.host.empty());
        const std::string turned = reverse_complement_of(copy.substr(777) + copy.substr(0, 777));
        CHECK(references.find(turned, true).value().distance == whole.distance);

        const std::string piece = letters.substr(100, 3'000);
        CHECK(references.find(piece, false).value().name == whole.name);
        CHECK(references.find(piece, false).value().distance == 0);
        CHECK(find_containing(references.indexes, encode(piece)).size() == 1);
    }
    for (const bool complete : {false, true}) {
        CHECK_FALSE(references.find(random_dna(random, 5'000), complete));
        CHECK_FALSE(references.find("", complete));
    }
}

TEST_CASE("an element that many plasmids share names none, and an integrated one is no plasmid",
          "[relatives]") {
    Random random(2);
    References references;
    const std::string element = random_dna(random, 1'500);
    const std::string small = random_dna(random, 3'000);
    std::string last;
    for (int i = 0; i < 150; ++i) {
        references.add("small", mutated(small, 0.003, random));
        references.add(std::to_string(i), last = element + random_dna(random, 6'000));
    }
    const std::string integrated = random_dna(random, 5'000);
    references.add("integrated", integrated);
    references.set.back().integrated = true;

    CHECK_FALSE(references.find(element, false));
    CHECK_FALSE(references.find(element + random_dna(random, 1'000), false));
    CHECK_FALSE(references.find(element + random_dna(random, 9'000), true));
    CHECK_FALSE(references.find(integrated, true));
    CHECK(references.find(last.substr(0, 4'000), false).value().name == "149");
    CHECK(references.find(small, false).value().name == "small");
    CHECK(find_containing(references.indexes, encode(element)).size() == 150);
}

TEST_CASE("the host is the lowest taxon that the near references agree on", "[relatives]") {
    Random random(3);
    References references;
    const std::string narrow = random_dna(random, 9'000);
    const std::string broad = random_dna(random, 9'000);
    references.add("a", narrow, "Bacteria;Enterobacteriaceae;Escherichia");
    references.add("b", broad, "Escherichia");
    references.add("c", mutated(broad, 0.01, random),
                   "Bacteria;Pseudomonadota;Enterobacteriaceae;Klebsiella");
    CHECK(references.find(narrow, true).value().host == "Escherichia");
    CHECK(references.find(mutated(narrow, 0.06, random), true).value().host == "Enterobacteriaceae");
    CHECK(references.find(broad, true).value().host == "Enterobacteriaceae");

    CHECK(tidy_lineage("d__Bacteria; -; g__Bacillus;s__") == "Bacteria;Bacillus");
    CHECK(genus_of(" \"Escherichia coli\" K-12") == "Escherichia");
    CHECK(genus_of("Candidatus Hamiltonella defensa") == "Candidatus Hamiltonella");
    for (const auto* vague : {"", "Rumen metagenome", "Uncultured bacterium", "E. coli"})
        CHECK(genus_of(vague).empty());
}

TEST_CASE("damaged sketches are refused", "[relatives]") {
    Random random(4);
    References references;
    const std::string letters = random_dna(random, 5'000);
    references.add("a", letters);
    const auto refusal = [&](const ModelFile& file) {
        return refusal_of([&] {
            std::ignore = find_relative(std::vector{SketchIndex(file)}, encode(letters), true, true);
        });
    };
    std::string bytes = references.model().bytes();
    bytes.back() ^= 1;
    const TempFolder folder;
    CHECK(holds(refusal({folder.write("sketches.model", bytes), "sketches"}), "wrong checksum"));

    ModelWriter senseless("sketches");
    describe_sketches(senseless);
    senseless.set("bucket_bits", 1);
    senseless.add("starts", std::vector<std::uint32_t>{0, 5, 9});
    for (const auto* name : {"postings", "sizes", "labels", "text"}) senseless.add(name, std::string());
    CHECK(holds(refusal(ModelFile(senseless)), "outside"));
}
}  // namespace plasmob
