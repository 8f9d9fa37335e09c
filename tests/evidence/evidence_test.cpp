#include <algorithm>
#include <map>
#include <set>

#include "plasmob/evidence/alignment.hpp"
#include "plasmob/scoring/survey.hpp"
#include "support/proteins.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// Gotoh's algorithm. With `local` false, both proteins are aligned from end to end.
int plain_score(std::string_view a, std::string_view b, bool local) {
    constexpr int impossible = -1'000'000;
    using Matrix = std::vector<std::vector<int>>;
    Matrix best(a.size() + 1, std::vector<int>(b.size() + 1, local ? 0 : impossible));
    Matrix gap_in_a(a.size() + 1, std::vector<int>(b.size() + 1, impossible));
    Matrix gap_in_b = gap_in_a;
    int highest = best[0][0] = 0;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        for (std::size_t j = 1; j <= b.size(); ++j) {
            gap_in_a[i][j] = std::max(gap_in_a[i][j - 1], best[i][j - 1] - gap_open) - gap_extension;
            gap_in_b[i][j] = std::max(gap_in_b[i - 1][j], best[i - 1][j] - gap_open) - gap_extension;
            const int paired = best[i - 1][j - 1] + blosum62()[a[i - 1] % 32][b[j - 1] % 32];
            best[i][j] = std::max({best[i][j], paired, gap_in_a[i][j], gap_in_b[i][j]});
            highest = std::max(highest, best[i][j]);
        }
    }
    return local ? highest : best.back().back();
}

struct Markers {
    Random random{5};
    std::vector<MarkerReference> references = {{Gene::mobf, "f", random_protein(random, 260), 1},
                                               {Gene::mobq, "q", random_protein(random, 220), 2},
                                               {Gene::virb4, "v", random_protein(random, 850), no_group}};
    MarkerIndex index{make_model()};
    ThreadPool pool{2};

    [[nodiscard]] ModelFile make_model() const {
        ModelWriter writer("markers");
        add_marker_references(writer, references);
        return ModelFile(writer);
    }

    std::string gene(std::size_t reference, double divergence = 0) {
        return coding_dna(random, "*" + diverged(random, references[reference].protein, divergence) + "*");
    }

    std::vector<MarkerHit> find(const std::string& letters, bool circular = false,
                                std::uint32_t left_out = no_group) {
        return observe({.markers = &index, .left_out_group = left_out}, {encode(letters), circular}, pool)
            .markers.hits;
    }
};

/// Knows every word, as one held by a single MOBF group.
struct AllKnowing final : WordSource {
    void look_up(std::span<const ProteinWord> /*words*/, std::span<WordFacts> facts) const override {
        std::ranges::fill(facts,
                          WordFacts{{std::uint64_t{1} << 4 * class_count | 3U << 4 * index_of(Gene::mobf)}});
    }
    [[nodiscard]] ClassScores groups() const override { return {}; }
};
}  // namespace

TEST_CASE("alignment agrees with Gotoh's algorithm, in score and in extent", "[evidence][property]") {
    CHECK(blosum62()['W' % 32]['W' % 32] == 11);
    CHECK(blosum62()['A' % 32]['W' % 32] == -3);
    Random random(6);
    for (int trial = 0; trial < 150; ++trial) {
        const std::string core = random_protein(random, random.between(20, trial % 3 == 0 ? 200 : 70));
        std::string changed = diverged(random, core, 0.3);
        changed.erase(random.below(changed.size()), random.below(5));
        changed.insert(random.below(changed.size()),
                       random_protein(random, random.below(trial % 3 == 0 ? 90 : 5)));
        const std::string query =
            random_protein(random, trial % 2 * 17) + changed + random_protein(random, trial % 5);
        const std::string reference = random_protein(random, trial % 3 * 9) + core;
        CAPTURE(query, reference);
        const int score = plain_score(query, reference, true);
        std::optional<Alignment> first;
        on_every_target([&] {
            const Alignment found = find_start(
                query, reference, find_end(query, reference, {0, {0, query.size()}, {0, reference.size()}}));
            REQUIRE(found.score == score);
            if (!first) first = found;
            REQUIRE((found.query == first->query && found.reference == first->reference));
        });
        const Alignment found = first.value();
        REQUIRE(plain_score(query.substr(found.query.begin, found.query.length()),
                            reference.substr(found.reference.begin, found.reference.length()),
                            false) == score);
    }
    const Alignment within =
        find_start("WWWWACHCHA", "WWWWGGCHCH", find_end("WWWWACHCHA", "WWWWGGCHCH", {0, {4, 10}, {2, 9}}));
    CHECK(within.score == 9 + 8 + 9);
    CHECK(within.query == Interval{5, 8});
    CHECK(within.reference == Interval{6, 9});
    CHECK(identity_of("WWCHWAWWCH", "WWCHWSWWCH") == Approx(0.9));
    CHECK(identity_of("WWCHWWWCH", "WWCHWPWWCH") == Approx(0.9));
    CHECK(identity_of("WWCHWPPPWWCH", "WWCHWWWCH") == Approx(0.75));
    const std::string longest(longest_protein, 'W');
    CHECK(find_end(longest, longest, {0, {0, longest_protein}, {0, longest_protein}}).score ==
          11 * longest_protein);
}

TEST_CASE("bit scores and confidence follow their formulas", "[evidence]") {
    CHECK(bit_score(100) == Approx(43.1).margin(0.05));
    CHECK(e_value(100, 200, 1'000'000) == Approx(2e8 * std::exp2(-bit_score(100))));
    CHECK(confidence_of(0.5, 100) == 0.5F);
    CHECK(confidence_of(1, 1000) == 0.82F);
    CHECK(confidence_of(1, 9) == 0);
}

TEST_CASE("open frames and sampled words agree with reading the protein", "[evidence][property]") {
    Random random(7);
    // Each peptide twice, in other codons, once in a long open frame and once between close stops.
    std::string long_frame;
    std::string short_frames;
    for (int i = 0; i < 150; ++i) {
        const std::string peptide = random_protein(random, 20);
        long_frame += peptide;
        short_frames += "*" + peptide;
    }
    const std::string letters =
        random_dna(random, 9000, 0.005) + coding_dna(random, short_frames + "*" + long_frame);
    std::optional<std::map<std::string, std::uint64_t>> first_keys;
    on_every_target([&] {
        Translation translation;
        translation.assign(encode(letters), false);
        const std::string protein = translate(translation[0]);
        std::vector<Interval> open_frames;
        for (std::size_t begin = 0, end = 0; begin <= protein.size(); begin = end + 1) {
            end = std::min(protein.find('*', begin), protein.size());
            const bool cut = begin == 0 || end == protein.size();
            if (end - begin >= (cut ? 15 : Translation::shortest_open_frame))
                open_frames.push_back({begin, end});
        }
        REQUIRE(std::ranges::equal(translation.open_frames(0), open_frames));

        const auto word_at = [&](std::size_t first) {
            std::string word = protein.substr(first, word_length);
            for (char& residue : word) residue = static_cast<char>('a' + reduced_letter(residue));
            return word;
        };
        std::vector<ProteinWord> words;
        sample_words(translation, 0, open_frames, words);
        std::map<std::string, ProteinWord> by_letters;
        std::map<std::string, std::uint64_t> keys;
        std::set<std::size_t> sampled;
        for (const ProteinWord& word : words) {
            REQUIRE(protein.find_first_of("*X", word.first) >= word.first + word_length);
            REQUIRE(word.run ==
                    SixFrames::count * std::count(protein.begin(), protein.begin() + word.first, '*'));
            REQUIRE(keys.try_emplace(word_at(word.first), word.key).first->second == word.key);
            REQUIRE((word.in_gene != 0) == translation.open_frame_at(0, word.first).has_value());
            by_letters.try_emplace(word_at(word.first), word);
            sampled.insert(word.first);
        }
        for (std::size_t first = 0; first + word_length <= protein.size(); ++first) {
            const auto known = by_letters.find(word_at(first));
            const bool listed =
                std::ranges::any_of(open_frames, [&](Interval frame) { return frame.contains(first); });
            const bool expected =
                known != by_letters.end() && known->second.one_in(listed ? gene_word_step : other_word_step);
            if (sampled.contains(first) != expected) FAIL("the word at " << first);
        }
        const auto in_long_frame =
            std::distance(sampled.lower_bound(open_frames.back().begin), sampled.end());
        CHECK(in_long_frame == Approx(3000.0 / gene_word_step).epsilon(0.1));
        if (!first_keys) first_keys = keys;
        CHECK(keys == *first_keys);
    });
}

TEST_CASE("the parts of a sequence own each of its words once", "[evidence][property]") {
    Random random(8);
    const auto words_of = [](const Sequence& bases, bool circular, std::size_t parts) {
        std::multiset<std::uint64_t> hashes;
        Translation translation;
        for (std::size_t part = 0; part < parts; ++part) {
            translation.assign(bases, circular, {part, parts});
            std::vector<ProteinWord> words;
            for (std::size_t frame = 0; frame < SixFrames::count; ++frame)
                sample_words(translation, frame, translation.open_frames(frame), words);
            for (const auto& word : words) hashes.insert(word.key);
        }
        return hashes;
    };
    for (const std::size_t length : {300, 1000, 9001, 9002}) {
        Sequence bases = encode(random_dna(random, length));
        CHECK(words_of(bases, false, 4) == words_of(bases, false, 1));
        const auto round = words_of(bases, true, 1);
        std::rotate(bases.begin(), bases.begin() + 31, bases.end());
        CHECK(words_of(bases, true, 3) == round);
    }
}

TEST_CASE("a repeated word counts once", "[evidence]") {
    Random random(9);
    const std::string unit = coding_dna(random, random_protein(random, 40));
    const auto found_in = [&](int copies) {
        std::string letters;
        for (int i = 0; i < copies; ++i) letters += unit;
        Translation translation;
        translation.assign(encode(letters), false);
        return find_homology(AllKnowing(), translation);
    };
    const Homology homology = found_in(80);
    CHECK(homology.known() == 1);
    CHECK(homology.tallies[Homology::distinct_words] == found_in(3).tallies[Homology::distinct_words]);
    CHECK(homology.sums[Homology::in_one_group][index_of(Gene::mobf)] ==
          Approx(homology.tallies[Homology::gene_words_found]));
}

TEST_CASE("a long sequence takes fewer words, and counts them as if it had not", "[evidence]") {
    CHECK(sixteenths_for(10'000) == all_sixteenths);
    CHECK(sixteenths_for(5'000'000) == all_sixteenths / 2);
    Random random(12);
    const Sequence bases = encode(coding_dna(random, random_protein(random, 20'000)));
    Translation translation;
    translation.assign(bases, false);
    std::vector<ProteinWord> all;
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame)
        sample_words(translation, frame, translation.coding_frames(frame), all);
    const Homology homology = find_homology(AllKnowing(), translation);
    CHECK(homology.tallies[Homology::sampled_words] == Approx(all.size()).epsilon(0.03));
    CHECK(homology.tallies[Homology::any_frame_words] ==
          Approx(std::ranges::count_if(all, [](ProteinWord word) {
              return word.one_in(known_word_step);
          })).margin(2));
}

TEST_CASE("words are tallied by open frame", "[evidence][property]") {
    // Each table holds a third of all words.
    struct Partial final : WordSource {
        static WordFacts facts_of(const ProteinWord& word) {
            return {{word.key % 3 == 0 ? std::uint64_t{1} << 4 * class_count | 1 : 0},
                    {static_cast<std::uint8_t>(word.key / 3 % 3 == 0 ? 2 : 0)}};
        }
        void look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const override {
            std::ranges::transform(words, facts.begin(), facts_of);
        }
        [[nodiscard]] ClassScores groups() const override { return {}; }
    };
    Random random(10);
    Translation translation;
    translation.assign(encode(random_dna(random, 1100) + coding_dna(random, random_protein(random, 300))),
                       false);
    std::vector<ProteinWord> words;
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame)
        sample_words(translation, frame, translation.coding_frames(frame), words);
    struct Counts {
        int words = 0;
        int in_plasmids = 0;
        int in_chromosomes_only = 0;
    };
    std::map<std::uint32_t, Counts> by_run;
    int unknown = 0;
    for (const ProteinWord& word : words) {
        const WordFacts facts = Partial::facts_of(word);
        ++by_run[word.run].words;
        ++(facts.plasmids.bits != 0       ? by_run[word.run].in_plasmids
           : facts.others.chromosomes > 0 ? by_run[word.run].in_chromosomes_only
                                          : unknown);
    }
    std::map<Homology::Tally, int> expected;
    for (const auto& [run, counts] : by_run) {
        expected[Homology::lone_words_found] += counts.in_plasmids == 1 ? 1 : 0;
        expected[Homology::gene_words] += counts.in_plasmids > 1 ? counts.words : 0;
        expected[Homology::gene_words_found] += counts.in_plasmids > 1 ? counts.in_plasmids : 0;
        expected[Homology::chromosomal_gene_words] += counts.in_chromosomes_only > 1 ? counts.words : 0;
        expected[Homology::chromosome_only_levels] += 4 * counts.in_chromosomes_only;
    }
    const Homology homology = find_homology(Partial(), translation);
    for (const auto& [tally, count] : expected) CHECK((count > 0 && homology.tallies[tally] == count));
    CHECK(homology.words_by_holders[0][0] == unknown);
}

TEST_CASE("a known gene is rare unless a chromosome or several groups hold it", "[evidence]") {
    struct Uniform final : WordSource {
        WordFacts all;
        void look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const override {
            std::ranges::transform(words, facts.begin(), [&](ProteinWord word) {
                return word.run % SixFrames::count == 0 ? all : WordFacts{};
            });
        }
        [[nodiscard]] ClassScores groups() const override { return {}; }
    };
    Random random(11);
    const Sequence bases = encode(coding_dna(random, "*" + random_protein(random, 300) + "*"));
    Translation translation;
    translation.assign(bases, false);
    const auto rare_with = [&](std::size_t groups, std::uint8_t chromosomes) {
        Uniform words;
        words.all = {{std::uint64_t{count_level(groups, 15)} << 4 * class_count}, {chromosomes}};
        FrameParts rare;
        CHECK(find_homology(words, translation, WordSampling::coding_frames, &rare).known_genes.size() == 1);
        return rare[0];
    };
    CHECK(rare_with(2, 0) == std::vector<Interval>{{1, 301}});
    CHECK(rare_with(3, 0).empty());
    CHECK(rare_with(0, 1).empty());
}

TEST_CASE("a marker is found in its place on either strand", "[evidence]") {
    Markers markers;
    const std::string letters =
        random_dna(markers.random, 500) + markers.gene(0) + random_dna(markers.random, 301);
    for (const bool reverse : {false, true}) {
        const auto hits = markers.find(reverse ? reverse_complement_of(letters) : letters);
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].marker == Marker{Gene::mobf, confidence_of(1, hits[0].bits)});
        CHECK(hits[0].target.name == "f");
        CHECK(hits[0].place == (reverse ? Interval{304, 1084} : Interval{503, 1283}));
        CHECK(hits[0].reverse == reverse);
        CHECK(hits[0].identity() == 1);
    }
    CHECK(markers.find(letters, false, 1).empty());
    CHECK(markers.find(letters, false, 2).size() == 1);
    CHECK(markers.find(random_dna(markers.random, 100'000)).empty());
}

TEST_CASE("distant, cut, fused and N-holding markers are found", "[evidence]") {
    Markers markers;
    for (int trial = 0; trial < 20; ++trial) CHECK(markers.find(markers.gene(1, 0.3)).at(0).marker.sure());

    const auto cut = markers.find(markers.gene(0).substr(600)).at(0);
    CHECK(cut.coverage() == Approx(61.0 / 260));
    CHECK_FALSE(cut.marker.sure());

    // A piece from the middle, with a gap, is aligned across it.
    const std::string& long_one = markers.references[2].protein;
    const auto gapped =
        markers.find(coding_dna(markers.random, long_one.substr(400, 90) + long_one.substr(497, 60))).at(0);
    CHECK(gapped.target_protein() == long_one.substr(400, 157));
    CHECK(gapped.place == Interval{0, 450});

    // So is one whose gap lies in the last twentieth.
    const auto late_gap =
        markers.find(coding_dna(markers.random, long_one.substr(100, 580) + long_one.substr(685, 25)));
    CHECK(late_gap.at(0).target_protein() == long_one.substr(100, 610));

    CHECK(markers.find(markers.gene(0).replace(400, 4, "NNNN")).at(0).coverage() == 1);
    const std::string& protein = markers.references[0].protein;
    CHECK(
        markers.find(coding_dna(markers.random, protein + markers.references[1].protein + protein)).size() ==
        3);
}

TEST_CASE("a seed counts where only a wide window around it agrees", "[evidence]") {
    Markers markers;
    std::string protein = markers.references[0].protein;
    // Beyond one seed, only every other residue is kept, and near it none.
    for (std::size_t i = 0; i < protein.size(); ++i) {
        const bool kept = (i >= 120 && i < 127) || (i % 2 == 0 && (i < 116 || i > 130) &&
                                                    !(i >= 108 && i < 112) && !(i > 134 && i < 140));
        if (!kept) protein[i] = reduced_letter(protein[i]) == reduced_letter('A') ? 'N' : 'A';
    }
    CHECK(markers.find(coding_dna(markers.random, "*" + protein + "*")).size() == 1);
}

TEST_CASE("a gene across the origin is whole only on a circle", "[evidence]") {
    Markers markers;
    for (const std::size_t filler : {100, 5000}) {
        const std::string gene = markers.gene(0);
        const std::string letters =
            gene.substr(400) + random_dna(markers.random, filler) + gene.substr(0, 400);
        CHECK(markers.find(letters).size() == 2);
        const auto hits = markers.find(letters, true);
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].place == Interval{letters.size() - 397, letters.size() + 383});
        CHECK(markers.find(reverse_complement_of(letters), true).at(0).place ==
              Interval{letters.size() - 383, letters.size() + 397});
    }
}

TEST_CASE("a gene where two parts of a long sequence meet is found once", "[evidence]") {
    Markers markers;
    const std::string background = random_dna(markers.random, 200'000);
    const std::string gene = markers.gene(2);
    for (const std::size_t start : {97'000, 98'000, 98'721, 98'722, 98'723, 99'900}) {
        const auto hits = markers.find(std::string(background).replace(start, gene.size(), gene));
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].place == Interval{start + 3, start + gene.size() - 3});
    }
}
