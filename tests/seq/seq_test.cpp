#include <algorithm>

#include "plasmob/seq/codons.hpp"
#include "plasmob/seq/find_word.hpp"
#include "plasmob/seq/kmers.hpp"
#include "plasmob/seq/windows.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// The number of a word of A, C, G and T, or -1.
int number_of(const std::string& word) {
    int number = 0;
    for (const char letter : word) {
        if (letter == 'N') return -1;
        number = 4 * number + static_cast<int>(std::string("ACGT").find(letter));
    }
    return number;
}
}  // namespace

TEST_CASE("case does not matter, U is T, and other letters are unknown", "[seq]") {
    CHECK(decode(encode("ACGTacgtUuNnRY")) == "ACGTACGTTTNNNN");
    CHECK(usable_bases(encode("ACNNu")) == 3);
}

TEST_CASE("the six frames are those of the PlasTrans paper", "[seq]") {
    const SixFrames frames(encode("GCATTACGGCA"));
    const std::vector<std::vector<std::string>> expected = {{"GCA", "TTA", "CGG"}, {"CAT", "TAC", "GGC"},
                                                            {"ATT", "ACG", "GCA"}, {"TGC", "CGT", "AAT"},
                                                            {"GCC", "GTA", "ATG"}, {"CCG", "TAA", "TGC"}};
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        REQUIRE(frames[frame].size() == 3);
        for (std::size_t i = 0; i < 3; ++i) CHECK(frames[frame][i] == number_of(expected[frame][i]));
    }
}

TEST_CASE("frames and k-mers agree with cutting up the letters", "[seq][property]") {
    on_every_target([] {
        Random random(1);
        SixFrames frames;
        for (std::size_t length = 0; length < 260; ++length) {
            const std::string letters = random_dna(random, length, 0.03);
            CAPTURE(letters);
            frames.assign(encode(letters));
            for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
                const std::string strand = frame < 3 ? letters : reverse_complement_of(letters);
                std::vector<Codon> expected;
                for (std::size_t i = frame % 3; i + 3 <= length; i += 3) {
                    const int codon = number_of(strand.substr(i, 3));
                    expected.push_back(codon < 0 ? unknown_codon : codon);
                }
                REQUIRE(std::ranges::equal(frames[frame], expected));
            }
            std::vector<int> found;
            std::vector<int> expected;
            for_each_kmer<6>(encode(letters),
                             [&](std::uint64_t kmer) { found.push_back(static_cast<int>(kmer)); });
            for (std::size_t i = 0; i + 6 <= length; ++i) expected.push_back(number_of(letters.substr(i, 6)));
            std::erase(expected, -1);
            REQUIRE(found == expected);
            Sequence reversed(length);
            reverse_complement(encode(letters), reversed);
            REQUIRE(decode(reversed) == reverse_complement_of(letters));
            REQUIRE(reverse_sorts_first(encode(letters)) ==
                    (encode(reverse_complement_of(letters)) < encode(letters)));
        }
    });
}

TEST_CASE("a k-mer shares its canonical number with its reverse complement alone", "[seq]") {
    CHECK(canonical_count<4> == 136);
    CHECK(std::ranges::max(canonical_index<4>) == 135);
    CHECK(std::ranges::max(canonical_index<6>) == 2079);
    CHECK(reverse_complement_kmer<4>(number_of("AACG")) == 0b01'10'11'11);
    CHECK(canonical_index<4>[number_of("AACG")] == canonical_index<4>[number_of("CGTT")]);
}

TEST_CASE("windows cover a sequence evenly, mirror, and leave no sliver", "[seq][property]") {
    for (const std::size_t longest : {2, 7, 400}) {
        for (std::size_t length = 1; length < 13 * longest; ++length) {
            const Windows windows(length, longest);
            const std::size_t count = windows.size();
            bool holds =
                (count - 1) * longest < length && windows[0].begin == 0 && windows[count - 1].end == length;
            for (std::size_t i = 0; i < count; ++i) {
                const Interval window = windows[i];
                const Interval opposite = windows[count - 1 - i];
                holds = holds && window.length() <= longest && window.length() >= length / count &&
                        window.length() <= length / count + 1 &&
                        window == Interval{length - opposite.end, length - opposite.begin};
                const bool shares_middle = 2 * i == count && length % 2 == 1;
                holds = holds && (i == 0 || windows[i - 1].end == window.begin + (shares_middle ? 1 : 0));
            }
            CAPTURE(length, longest);
            REQUIRE(holds);
        }
    }
}

TEST_CASE("a word is found where a plain search finds it", "[seq][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 300; ++trial) {
        // Mostly one letter, so that many places start like the word.
        Sequence bases(random.between(20, 400));
        for (Base& base : bases) base = random.below(6) == 0 ? 1 : 0;
        const auto word = SequenceView(bases).subspan(random.below(bases.size() - 19), random.between(8, 20));
        const std::size_t from = random.below(bases.size() + 1);
        const std::size_t expected =
            std::ranges::search(SequenceView(bases).subspan(from), word).data() - bases.data();
        CAPTURE(Catch::rngSeed(), trial);
        on_every_target([&] { REQUIRE(find_word(bases, word, from) == expected); });
    }
}
