#include "plasmob/io/shape.hpp"

#include "plasmob/io/header_marks.hpp"
#include "plasmob/seq/terminal_repeat.hpp"
#include "support/catch.hpp"
#include "support/sequences.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
std::string repeated(const std::string& unit, std::size_t length) {
    std::string letters;
    while (letters.size() < length) letters += unit;
    return letters.substr(0, length);
}

Shape shape(const std::string& letters, std::string_view header = "a",
            TopologyChoice choice = TopologyChoice::automatic, bool listed = false) {
    const Sequence bases = encode(letters);
    Record record{"a", bases};
    read_header_marks(header).describe(record, bases.size());
    return shape_of(record, choice, listed);
}

/// 0 unless circular.
std::size_t circle_size(const Shape& found) {
    return found.topology == Topology::circular ? found.turn.length() : 0;
}
}  // namespace

TEST_CASE("terminal_repeat agrees with trying every length", "[shape][property]") {
    for (std::uint64_t trial = 0; trial < 3000; ++trial) {
        Random random(Catch::rngSeed(), trial);
        // Arrays with a few changes give the many false starts that lead to the hashes.
        std::string letters =
            repeated(random_dna(random, random.between(1, 1 << random.below(8)), 0.05), random.below(500));
        for (auto changes = random.below(3); changes > 0 && !letters.empty(); --changes)
            random.pick(letters) = 'A';
        std::size_t expected = 0;
        for (std::size_t length = shortest_terminal_repeat; length < letters.size(); ++length) {
            if (letters.ends_with(letters.substr(0, length))) expected = length;
        }
        CAPTURE(Catch::rngSeed(), trial);
        REQUIRE(terminal_repeat(encode(letters)) == expected);
    }
}

TEST_CASE("a long array with one change takes linear time", "[shape]") {
    const std::string half(3'000'000, 'A');
    CHECK(terminal_repeat(encode(half + 'C' + half)) == half.size());
}

TEST_CASE("a terminal repeat and further copies are left out of the circle", "[shape]") {
    Random random(1);
    const std::string circle = random_dna(random, 1500);
    for (const std::size_t surplus : {21, 55, 141, 1499, 1500, 1577, 3000, 3127}) {
        const std::string letters = repeated(circle, circle.size() + surplus);
        CAPTURE(surplus);
        CHECK(circle_size(shape(letters)) == 1500);
        CHECK(circle_size(shape(letters, "a circular=true")) == 1500);
        CHECK(circle_size(shape(letters, "a circular=false")) == 0);
        CHECK(circle_size(shape(letters, "a circular=false", TopologyChoice::automatic, true)) == 1500);
        CHECK(circle_size(shape(letters, "a circular=false", TopologyChoice::circular)) == 1500);
        const Shape overruled = shape(letters, "a circular=true", TopologyChoice::linear, true);
        CHECK((overruled.topology == Topology::linear && overruled.turn == Interval{0, letters.size()}));
    }
    CHECK(shape(repeated(circle, 1520)).topology == Topology::unknown);
    CHECK(shape("", "a circular=true").turn == Interval{});
}

TEST_CASE("a simple repeat makes no circle, but a known circle loses it", "[shape]") {
    Random random(2);
    const std::string middle = random_dna(random, 2000);
    for (const std::size_t unit_length : {1, 2, 5, 22, 60}) {
        const std::string unit = random_dna(random, unit_length);
        const std::string letters = repeated(unit, 150) + middle + repeated(unit, 40);
        CAPTURE(unit);
        CHECK(circle_size(shape(letters)) == 0);
        CHECK(circle_size(shape(letters, "a circular=true")) <= 2150);
    }
    const auto between = [&](const std::string& end) { return end + middle + end; };
    CHECK(circle_size(shape(between(repeated("AC", 30) + 'T' + repeated("AC", 30)))) == 0);
    CHECK(circle_size(shape(between(std::string(50, 'N')))) == 0);
    CHECK(circle_size(shape(between(std::string(50, 'N')), "a circular=true")) == 2100);
    CHECK(circle_size(shape(between(std::string(60, 'A') + random_dna(random, 30)))) == 2090);
    CHECK(circle_size(shape(between(repeated("ACG", 300)), "a circular=true")) == 2600);
    for (const std::size_t unit_length : {1, 7, 100, 171, 499})
        CHECK(circle_size(shape(repeated(random_dna(random, unit_length), 3000))) == 0);
}

TEST_CASE("the other strand has the mirrored shape", "[shape][property]") {
    for (std::uint64_t trial = 0; trial < 500; ++trial) {
        Random random(Catch::rngSeed(), trial);
        const std::string array = repeated(random_dna(random, random.between(1, 30), 0.02), random.below(80));
        const std::string circle = random_dna(random, random.below(25)) + array + random_dna(random, 600);
        const std::string letters = repeated(circle, circle.size() + random.below(100));
        const auto* header = trial % 4 == 0 ? "a circular=true" : "a";
        const Shape forward = shape(letters, header);
        const Shape reverse = shape(reverse_complement_of(letters), header);
        CAPTURE(Catch::rngSeed(), trial);
        REQUIRE(forward.topology == reverse.topology);
        REQUIRE(forward.turn ==
                Interval{letters.size() - reverse.turn.end, letters.size() - reverse.turn.begin});
    }
}

TEST_CASE("Canu's trim is followed while it fits the record", "[shape]") {
    Random random(3);
    const std::string letters = random_dna(random, 900);
    CHECK(shape(letters, "t len=900 suggestCircular=yes trim=100-800").turn == Interval{100, 800});
    for (const auto* header :
         {"t len=900 suggestCircular=no trim=100-800", "t len=999 suggestCircular=yes trim=100-800",
          "t suggestCircular=yes trim=100-901", "t suggestCircular=yes trim=0-0"})
        CHECK(shape(letters, header).turn == Interval{0, 900});
}

TEST_CASE("headers give topology and depth in every assembler's spelling", "[shape]") {
    using enum Topology;
    constexpr float none = -1;
    const auto [header, topology, depth] = GENERATE_COPY(table<std::string, Topology, float>({
        {"2 length=100 depth=9.50x circular=true", circular, 9.5},
        {"2_length=100_depth=1.5x_circular=true", circular, 1.5},
        {"30|length=100|depth=2.25x|circular=true", circular, 2.25},
        {"c len=100 cov=40 circular=Y", circular, 40},
        {"c circular=N", linear, none},
        {"c length=100 coverage=6.5 circular=no", linear, 6.5},
        {"1 plasmid_copy_number_long=8.1x circular=True", circular, none},
        {"2 depth=unavailable circular=false topology=linear", linear, none},
        {"tig01 suggestRepeat=no suggestCircular=yes", circular, none},
        {"c [completeness=complete] [topology=circular]", circular, none},
        {"ptg000001c\trd:i:30", circular, 30},
        {"s0.ctg000001l\tdp:f:2.5", linear, 2.5},
        {"h1tg000001l circular=true", circular, none},
        {"c joined to ptg000001c", unknown, none},
        {"u5ctg_len-100_circular-yes_depth-9-8-8_duplicated-no mult=1.00", circular, 9},
        {"u5ctg_len-100_circular-possibly_depth-9-8-8", unknown, 9},
        {"u5ctg_len-100_circular-no_depth-9-8-8", linear, 9},
        {"k141_5 flag=3 multi=9.0000 len=100", circular, 9},
        {"k141_5 flag=1 multi=9.0000 len=100", unknown, 9},
        {"read flag=2", unknown, none},
        {"NODE_3_length_100_cov_24.5", unknown, 24.5},
        {"NODE_3_length_100_cov_24.5_cutoff_0_type_circular", circular, 24.5},
        {"NODE_3_length_100_cov_24.5_cutoff_0_type_linearrepeat", linear, 24.5},
        {"Contig_1_25.5_Circ", circular, 25.5},
        {"contig01 cov=7 origname=Contig_1_25.5_Circ_pilon", circular, 7},
        {"Contig_1_25", unknown, none},
        {"7 LN:i:100 KC:i:250", unknown, 2.5},
        {"7 KC:i:250 DP:f:3", unknown, 3},
        {"NC_1.1 Bacillus circulans plasmid, complete sequence", unknown, none},
        {"x SARS-CoV-2 circular DNA, circular_1 depth=1e99", unknown, none},
    }));
    Record record;
    read_header_marks(header).describe(record, 100);
    CAPTURE(header);
    CHECK(record.topology == topology);
    CHECK(record.depth.value_or(none) == depth);
}
