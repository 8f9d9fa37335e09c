#include <algorithm>

#include "plasmob/evidence/diagonal_scan.hpp"
#include "plasmob/evidence/matrix_alignment.hpp"
#include "plasmob/scoring/survey.hpp"
#include "plasmob/train/build_profile.hpp"
#include "support/proteins.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
using Symbols = std::vector<std::uint8_t>;

Symbols symbols_at(std::size_t step, const std::string& letters) {
    const Sequence bases = encode(letters);
    Symbols symbols;
    for (std::size_t i = 0; i + 3 <= bases.size(); i += step)
        symbols.push_back(symbol_of(make_codon(bases[i], bases[i + 1], bases[i + 2])));
    return symbols;
}

/// Gotoh's algorithm on whole tables, with frameshifts where the step is 3.
int plain_score(SymbolText text, const ScoreMatrix& matrix) {
    constexpr std::size_t lead = 4;
    std::vector<std::vector<int>> any(text.symbols.size() + lead, std::vector<int>(matrix.length + 1));
    auto inserting = any;
    int best = 0;
    for (std::size_t i = lead; i < any.size(); ++i) {
        const std::uint8_t symbol = text.symbols[i - lead];
        const int toll =
            symbol == ScoreMatrix::stop || symbol == ScoreMatrix::tga ? matrix[ScoreMatrix::stop][0] : 0;
        const std::size_t before = i - text.step;
        int deleting = 0;
        int left = 0;
        for (std::size_t k = 0; k < matrix.length; ++k) {
            int start = any[before][k];
            if (text.step == 3)
                start = std::max({start, any[i - 2][k] - frameshift_cost, any[i - 4][k] - frameshift_cost});
            inserting[i][k + 1] = std::max(
                0, toll + std::max(any[before][k + 1] - matrix[ScoreMatrix::insert_open][k],
                                   inserting[before][k + 1] - matrix[ScoreMatrix::insert_extend][k]));
            deleting = std::max({0, left - matrix[ScoreMatrix::delete_open][k],
                                 deleting - matrix[ScoreMatrix::delete_extend][k]});
            left = std::max(start + matrix[symbol][k], inserting[i][k + 1]);
            best = std::max(best, any[i][k + 1] = std::max(left, deleting));
        }
    }
    return best;
}

/// A family whose members share only every third place, which leaves no seeds.
struct Family {
    Random random{31};
    std::string ancestor = random_protein(random, 240);
    std::vector<MarkerReference> references;
    ThreadPool pool{1};

    Family() {
        for (int i = 0; i < 40; ++i) references.push_back({Gene::mobp, "p", member(), no_group});
        references.push_back({Gene::mobv, "v", random_protein(random, 200), no_group});
    }

    std::string member() {
        std::string protein = random_protein(random, ancestor.size());
        for (std::size_t place = 0; place < protein.size(); place += 3) protein[place] = ancestor[place];
        return protein.erase(random.between(60, 180), random.below(4));
    }

    [[nodiscard]] ModelFile model() const {
        ModelWriter writer("markers");
        add_marker_references(writer, references);
        add_marker_profiles(writer, build_profiles(references));
        return ModelFile(writer);
    }
};
}  // namespace

TEST_CASE("the scan of diagonals agrees with a plain loop", "[evidence][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 12; ++trial) {
        const std::size_t length = diagonals_at_once * random.between(1, 2);
        const std::size_t stride = length + diagonals_at_once;
        std::vector<std::int8_t> cells(4 * stride);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const int score = static_cast<int>(random.below(21)) - (trial % 2 == 0 ? 12 : 9);
            cells[i] = static_cast<std::int8_t>(i % stride < length ? score : cells[i - length]);
        }
        const ScoreMatrix matrix{cells.data(), stride, length};
        Symbols symbols(random.below(700));
        for (auto& symbol : symbols) symbol = random.below(4);
        Symbols expected(length);
        for (std::size_t first = 0; first < length; ++first) {
            for (int i = 0, sum = 0; i < std::ssize(symbols); ++i) {
                sum = std::clamp(sum + matrix[symbols[i]][(first + i) % length], 0, 255);
                expected[first] = std::max<int>(expected[first], sum);
            }
        }
        CAPTURE(Catch::rngSeed(), trial);
        on_every_target([&] {
            Symbols best(length);
            scan_diagonals(symbols, matrix, best.data());
            REQUIRE(best == expected);
        });
    }
}

TEST_CASE("alignment to a matrix agrees with whole tables, through frameshifts too", "[evidence][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 120; ++trial) {
        const std::string protein = random_protein(random, random.between(30, 80));
        OwnedMatrix matrix(protein);
        for (std::size_t row = ScoreMatrix::insert_open; row < ScoreMatrix::rows; ++row) {
            for (std::size_t place = 0; place < protein.size(); ++place)
                matrix.set(row, place, random.between(1, row % 2 == 0 ? 15 : 3));
        }
        std::string changed = diverged(random, protein, 0.2).erase(random.below(20), random.below(5));
        changed.insert(random.below(changed.size()),
                       random_protein(random, random.below(5)) + (trial % 5 == 0 ? "*" : ""));
        std::string letters = random_dna(random, 3 * random.below(20)) + coding_dna(random, changed);
        const std::size_t step = trial % 2 == 0 ? 1 : 3;
        if (step == 3)
            letters.erase(random.below(letters.size()), 1).insert(random.below(letters.size() - 1), "A");
        const Symbols symbols = symbols_at(4 - step, letters);
        CAPTURE(Catch::rngSeed(), trial);
        const MatrixAlignment found = align_to_matrix({symbols, step}, matrix.view(), {0, 120});
        REQUIRE(found.score == plain_score({symbols, step}, matrix.view()));
        on_every_target(
            [&] { REQUIRE(align_to_matrix({symbols, step}, matrix.view(), {0, 120}).pairs == found.pairs); });
        REQUIRE(found.pairs.size() == found.reference.length());
        REQUIRE(found.pairs.front() == found.query.begin);
        REQUIRE(found.pairs.back() == found.query.end - step);
        const auto aligned = std::span(symbols).first(found.query.end - step + 1).subspan(found.query.begin);
        const ScoreMatrix inside{matrix.view().first + found.reference.begin, protein.size(),
                                 found.reference.length()};
        REQUIRE(plain_score({aligned, step}, inside) == found.score);
        REQUIRE(align_to_matrix({symbols, step}, matrix.view(),
                                {static_cast<std::ptrdiff_t>(random.below(30)) - 10, 3})
                    .score <= found.score);
    }
}

TEST_CASE("a profile finds a member of its family that seeds cannot, and nothing in random DNA",
          "[evidence]") {
    Family family;
    const ModelFile model = family.model();
    const MarkerIndex index(model);
    const MarkerProfiles profiles(model);
    const auto find = [&](const std::string& letters, const MarkerProfiles* with) {
        return observe({.markers = &index, .profiles = with}, {encode(letters)}, family.pool).markers.hits;
    };
    int by_seeds = 0;
    for (int trial = 0; trial < 10; ++trial) {
        const std::string letters =
            random_dna(family.random, 300) + coding_dna(family.random, "*" + family.member() + "*");
        by_seeds += find(letters, nullptr).empty() ? 0 : 1;
        const auto hits = find(letters, &profiles);
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].marker.gene == Gene::mobp);
        CHECK(hits[0].coverage() > 0.9);
    }
    CHECK(by_seeds < 5);
    CHECK(find(coding_dna(family.random, random_protein(family.random, 20'000)), &profiles).empty());
}

TEST_CASE("the parts of a broken gene are joined on either strand, and across the origin",
          "[evidence][property]") {
    Family family;
    Random& random = family.random;
    const MarkerIndex index(family.model());
    for (int trial = 0; trial < 40; ++trial) {
        std::string gene = coding_dna(random, family.references.back().protein);
        const std::size_t place = 3 * random.between(70, 130);
        trial % 3 == 0   ? gene.erase(place, 1)
        : trial % 3 == 1 ? gene.insert(place, "C")
                         : gene.replace(place, 3, "TAA");
        const std::string circle = gene + "TAA" + random_dna(random, 1500) + "TAA";
        const std::size_t origin = random.below(circle.size());
        std::string letters = circle.substr(origin) + circle.substr(0, origin);
        std::size_t begin = (circle.size() - origin) % circle.size();
        if (trial % 2 == 1) {
            letters = reverse_complement_of(letters);
            begin = (2 * circle.size() - begin - gene.size()) % circle.size();
        }
        CAPTURE(trial);
        const auto hits = observe({.markers = &index}, {encode(letters), true}, family.pool).markers.hits;
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].broken);
        CHECK(hits[0].place == Interval{begin, begin + gene.size()});
        CHECK(hits[0].identity() > 0.98);
    }
}

TEST_CASE("TGA is read through where a sequence looks like genetic code 4", "[evidence]") {
    Family family;
    Random& random = family.random;
    // With little G and C, and a tryptophan so often that no open frame is left.
    const auto protein = [&] {
        std::string residues;
        while (residues.size() < 300)
            residues += residues.size() % 25 == 24 ? 'W' : "KNIFYLSTEDM"[random.below(11)];
        return residues;
    };
    family.references.back().protein = protein();
    std::string letters = coding_dna(random, "*" + protein() + "*" + family.references.back().protein + "*");
    for (std::size_t place = 0; place < letters.size(); place += 3) {
        if (letters.substr(place, 3) == "TGG") letters[place + 2] = 'A';
    }
    const MarkerIndex index(family.model());
    const auto hits = observe({.markers = &index}, {encode(letters)}, family.pool).markers.hits;
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].code_4);
    CHECK_FALSE(hits[0].broken);
    CHECK(hits[0].coverage() == 1);
}

TEST_CASE("every form of a circle is read the same way", "[seq][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 300; ++trial) {
        std::string letters(random.between(1, 14), 'A');
        for (char& letter : letters) letter = "ACTG"[random.below(trial % 4 + 1)];
        std::string least = letters;
        for (const std::string& strand : {letters, reverse_complement_of(letters)}) {
            for (std::size_t i = 0; i < strand.size(); ++i)
                least = std::min(least, strand.substr(i) + strand.substr(0, i));
        }
        const Sequence bases = encode(letters);
        const Oriented oriented(bases, true);
        CAPTURE(letters);
        REQUIRE(decode(oriented.bases()) == least);
        const Interval part{random.below(letters.size()), letters.size()};
        const std::string given = (letters + letters).substr(oriented.as_given(part).begin, part.length());
        REQUIRE((oriented.reversed() ? reverse_complement_of(given) : given) == least.substr(part.begin));
    }
}
