#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "plasmob/evidence/translation.hpp"
#include "plasmob/genes/coding_score.hpp"
#include "plasmob/genes/gene_finder.hpp"
#include "plasmob/genes/gene_model.hpp"
#include "plasmob/genes/open_frames.hpp"
#include "plasmob/iea/codon_usage.hpp"
#include "support/catch.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"

using namespace plasmob;
using testing::random_dna;
using testing::reverse_complement_of;

namespace {
std::string skewed_dna(Random& random, std::size_t length, double gc) {
    std::string letters(length, 'N');
    for (char& letter : letters) {
        const char* pair = random.unit() < gc ? "GC" : "AT";
        letter = pair[random.below(2)];
    }
    return letters;
}

/// A gene as bacteria have them, made without the finder's model: purines lead, and the third position takes
/// most of the skew.
std::string made_up_gene(Random& random, std::size_t codons, double gc) {
    std::string gene = "ATG";
    while (gene.size() < 3 * (codons - 1)) {
        std::string codon;
        for (const double share : {0.2 + 0.75 * gc, 0.18 + 0.45 * gc, 1.7 * gc - 0.32})
            codon += skewed_dna(random, 1, share);
        const bool thinned = (codon[0] == 'T' || codon[0] == 'C') && random.unit() < 0.4;
        if (!thinned && bacterial_code[codon_of(codon)] != '*') gene += codon;
    }
    return gene + "TAA";
}

struct Genome {
    std::string letters;
    std::vector<FoundGene> genes;
};

Genome made_up_genome(Random& random, std::size_t gene_count, double gc) {
    Genome genome;
    for (std::size_t i = 0; i < gene_count; ++i) {
        const std::string gene = made_up_gene(random, random.between(150, 500), gc);
        const std::string leader = skewed_dna(random, 60, gc) + "TAAGGAGGTAATAAA";
        const bool reverse = random.below(2) == 1;
        const std::size_t begin = genome.letters.size() + (reverse ? 0 : leader.size());
        genome.letters += reverse ? reverse_complement_of(leader + gene) : leader + gene;
        genome.letters += skewed_dna(random, random.between(20, 80), gc);
        genome.genes.push_back({{begin, begin + gene.size()}, reverse});
    }
    return genome;
}

std::vector<FoundGene> mirrored(std::vector<FoundGene> genes, std::size_t length) {
    std::ranges::reverse(genes);
    for (FoundGene& gene : genes) gene = {{length - gene.span.end, length - gene.span.begin}, !gene.reverse};
    return genes;
}

std::vector<OpenFrame> plain_open_frames(std::string_view letters, const GeneticCode& code) {
    std::vector<OpenFrame> found;
    OpenFrame open;
    for (; !letters.empty(); letters.remove_prefix(3)) {
        const std::string_view codon = letters.substr(0, 3);
        const bool known = !codon.contains('N');
        const bool stop = known && code.amino_acid(codon_of(codon)) == '*';
        open.gc += known ? std::ranges::count(codon, 'G') + std::ranges::count(codon, 'C') : 1;
        ++open.codons.end;
        if (!stop && letters.size() > 3) continue;
        if (open.codons.begin == 0 || !stop) open.shortest = shortest_cut_gene;
        if (open.codons.length() >= open.shortest) found.push_back(open);
        open = {{open.codons.end, open.codons.end}};
    }
    return found;
}

double entropy_of(const CodonUsage& usage, char amino_acid) {
    return usage.entropy().values[synonym_families.find(amino_acid)];
}

/// The formula itself, from the counts of all synonyms.
double plain_entropy(const std::vector<double>& counts) {
    double total = 0;
    for (const double count : counts) total += count;
    double sum = 0;
    for (const double count : counts) sum -= count == 0 ? 0 : count / total * std::log(count / total);
    return sum / std::log(counts.size());
}
}  // namespace

TEST_CASE("planted genes are found from 25% to 72% GC", "[iea]") {
    const double gc = GENERATE(0.25, 0.4, 0.55, 0.72);
    Random random(1);
    const Genome genome = made_up_genome(random, 100, gc);
    const auto found = find_genes(encode(genome.letters));
    const auto exact = std::ranges::count_if(
        genome.genes, [&](const FoundGene& gene) { return std::ranges::contains(found, gene); });
    CAPTURE(gc);
    CHECK(exact >= 90);
    CHECK(found.size() <= 105);
}

TEST_CASE("coding frames hold the planted genes, and fewer of their shadows", "[genes]") {
    const double gc = GENERATE(0.25, 0.4, 0.55, 0.72);
    Random random(1);
    const Genome genome = made_up_genome(random, 100, gc);
    const Sequence bases = encode(genome.letters);
    Translation translation;
    translation.assign(bases, false);
    std::size_t open = 0;
    std::size_t coding = 0;
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        open += translation.open_frames(frame).size();
        coding += translation.coding_frames(frame).size();
    }
    CAPTURE(gc, open, coding);
    CHECK(coding - 100 < (open - 100) * 2 / 3);
    const auto found = translation.genes();
    CHECK(std::ranges::count_if(
              genome.genes, [&](const FoundGene& gene) { return std::ranges::contains(found, gene); }) >= 90);
    CHECK(found.size() <= 105);
}

TEST_CASE("the length of a gap changes no gene of the coding frames", "[genes]") {
    Random random(3);
    for (int trial = 0; trial < 40; ++trial) {
        const std::string letters = made_up_genome(random, 2, 0.3 + 0.01 * trial).letters;
        const std::size_t cut = random.below(letters.size());
        const auto genes_with = [&](std::size_t gap) {
            const Sequence bases =
                encode(letters.substr(0, cut) + std::string(gap, 'N') + letters.substr(cut));
            Translation translation;
            translation.assign(bases, false);
            auto genes = translation.genes();
            const auto without_gap = [&](std::size_t place) { return place > cut + 3 ? place - gap : place; };
            for (FoundGene& gene : genes)
                gene.span = {without_gap(gene.span.begin), without_gap(gene.span.end)};
            return genes;
        };
        CAPTURE(trial);
        CHECK((genes_with(600) == genes_with(6000)));
    }
}

TEST_CASE("a long open frame of odd codons is coding where nothing else is", "[genes]") {
    std::string letters = "TAA";
    for (int i = 0; i < 60; ++i) letters += "CTAGGGTTAATA";
    const Sequence bases = encode(letters + "TAA");
    Translation translation;
    translation.assign(bases, false);
    const Interval open{1, 241};
    REQUIRE(coding_of(slice(translation[0], open), 0.5).score < 0);
    CHECK(std::ranges::contains(translation.coding_frames(0), open));
}

TEST_CASE("a coding score is the sum of its known codons' scores", "[genes][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 200; ++trial) {
        const std::string letters = random_dna(random, 3 * random.between(1, 300), 0.01);
        const SixFrames frames(encode(letters));
        const double sequence_gc = 0.2 + 0.6 * random.unit();
        std::size_t strong = 0;
        for (const Codon codon : frames[0]) {
            for (const int base : {codon / 16, codon / 4 % 4, codon % 4})
                strong += base == 1 || base == 2 ? 1 : 0;
        }
        const double gc = GeneModel::gc_for(
            strong, frames[0].size() - std::ranges::count(frames[0], unknown_codon), sequence_gc);
        double score = 0;
        for (const Codon codon : frames[0])
            score += codon == unknown_codon ? 0 : GeneModel::of(code_11).coding_scores(gc)[codon];
        CAPTURE(Catch::rngSeed(), trial);
        testing::on_every_target([&] {
            const CodingScore found = coding_of(frames[0], sequence_gc);
            REQUIRE(found.gc == Approx(gc));
            REQUIRE(found.score == Approx(score).margin(0.5 * std::ssize(frames[0]) / GeneModel::rough_unit));
        });
    }
}

TEST_CASE("a gene that is cut at either end or both is found", "[iea]") {
    Random random(2);
    const std::string gene = made_up_gene(random, 400, 0.35);
    CHECK(find_genes(encode(gene.substr(301, 600))) == std::vector<FoundGene>{{{2, 599}, false}});
    CHECK(find_genes(encode(gene.substr(600) + "TTAGTTAGTTAG")) == std::vector<FoundGene>{{{0, 600}, false}});
    CHECK(find_genes(encode("TAAGGAGGTAATAAA" + gene.substr(0, 601))) ==
          std::vector<FoundGene>{{{15, 615}, false}});
}

TEST_CASE("TGA ends a gene under code 11 but not under 4 or 25", "[iea]") {
    Random random(3);
    std::string gene = made_up_gene(random, 400, 0.3);
    gene.replace(600, 3, "TGA");
    const Sequence bases = encode("TAAGGAGGTAATAAA" + gene);
    CHECK(find_genes(bases).at(0) == FoundGene{{15, 618}, false});
    for (const int number : {4, 25})
        CHECK(find_genes(bases, genetic_code(number).value()) == std::vector<FoundGene>{{{15, 1215}, false}});
}

TEST_CASE("a repeat with a start in every other codon is one gene", "[iea]") {
    std::string letters;
    while (letters.size() < 60'000) letters += "ATGGAA";
    CHECK(find_genes(encode(letters)) == std::vector<FoundGene>{{{0, 60'000}, false}});
}

TEST_CASE("there is no gene in a run of N or in a few bases", "[iea]") {
    CHECK(find_genes(encode(std::string(5000, 'N'))).empty());
    for (std::size_t length = 0; length < 8; ++length)
        CHECK(find_genes(encode(std::string(length, 'A'))).empty());
}

TEST_CASE("found genes are whole codons and mirror under reverse complement", "[iea][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 300; ++trial) {
        // Repeats make ties common.
        const std::string unit = random_dna(random, random.between(1, trial % 2 == 0 ? 12 : 1500), 0.002);
        std::string letters = random_dna(random, random.below(5));
        while (letters.size() < 400) letters += unit;
        const auto genes = find_genes(encode(letters));
        CAPTURE(letters);
        if (letters != reverse_complement_of(letters))
            REQUIRE(find_genes(encode(reverse_complement_of(letters))) == mirrored(genes, letters.size()));
        CodonUsage usage;
        for (const FoundGene& gene : genes) {
            REQUIRE(gene.span.end <= letters.size());
            REQUIRE(gene.span.length() % 3 == 0);
            usage.add_gene(encode(letters.substr(gene.span.begin, gene.span.length())), code_11,
                           gene.reverse);
        }
        REQUIRE(usage.interrupted_genes() == 0);
    }
}

TEST_CASE("neither parts nor threads change a gene", "[iea][property]") {
    Random random(4);
    ThreadPool pool(3);
    for (int trial = 0; trial < 30; ++trial) {
        // Giant genes and gaps reach across the margins of the parts, or nearly so.
        std::string letters;
        while (letters.size() < 100'000) {
            letters += made_up_genome(random, random.below(12), 0.6).letters;
            const std::string giant =
                "TAAGGAGGTAATAAA" + made_up_gene(random, random.between(1000, 4000), 0.6);
            letters += random.below(2) == 0 ? giant : reverse_complement_of(giant);
            if (random.below(4) == 0) letters += std::string(random.below(10'000), 'N');
        }
        const Sequence bases = encode(letters);
        const GeneticCode& code = genetic_codes[trial % genetic_codes.size()];
        const std::size_t longest_part = random.between(8000, 12'000);
        CAPTURE(trial, longest_part);
        REQUIRE(find_genes(bases, code, &pool, longest_part) ==
                find_genes(bases, code, nullptr, bases.size()));
    }
}

TEST_CASE("open frames are those that a plain loop finds", "[iea][property]") {
    testing::on_every_target([] {
        Random random(5);
        std::vector<OpenFrame> found;
        for (int trial = 0; trial < 2000; ++trial) {
            const std::string letters = random_dna(random, 3 * random.below(300), trial % 2 == 0 ? 0 : 0.02);
            const SixFrames frames(encode(letters));
            const GeneticCode& code = genetic_codes[random.below(genetic_codes.size())];
            list_open_frames(frames[0], code, found);
            CAPTURE(letters, code.number);
            REQUIRE(found == plain_open_frames(letters, code));
        }
    });
}

TEST_CASE("counts and entropies equal the plain formula", "[iea][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 100; ++trial) {
        const GeneticCode& code = random.pick(genetic_codes);
        const std::string letters =
            random_dna(random, random.below(trial < 5 ? 200'000 : 1000), trial % 2 * 0.02);
        const bool reverse = random.below(2) == 1;
        CodonUsage usage;
        usage.add_gene(encode(reverse ? reverse_complement_of(letters) : letters), code, reverse);

        std::vector<double> counts(codon_count + 1);
        for (std::size_t i = 0; i + 3 <= letters.size(); i += 3) ++counts[codon_of(letters.substr(i, 3))];
        std::map<char, std::vector<double>> synonyms;
        for (Codon codon = 0; codon < codon_count; ++codon) {
            REQUIRE(usage.counts()[codon] == counts[codon]);
            synonyms[code.amino_acid(codon)].push_back(counts[codon]);
        }
        for (const char amino_acid : synonym_families) {
            CAPTURE(trial, code.number, amino_acid);
            const auto value = entropy_of(usage, amino_acid);
            REQUIRE(std::isnan(value) == (std::ranges::max(synonyms[amino_acid]) == 0));
            if (!std::isnan(value))
                REQUIRE(value == Approx(plain_entropy(synonyms[amino_acid])).margin(1e-12));
        }
    }
}

TEST_CASE("genes pooled under two codes keep their own reading of TGA", "[iea]") {
    CodonUsage usage;
    usage.add_gene(encode("GGATGATGATAA"), genetic_code(25).value());
    CodonUsage other;
    other.add_gene(encode("GGCTGA"), code_11);
    usage += other;
    CHECK(usage.counts()[codon_of("TGA")] == 3);
    CHECK(usage.interrupted_genes() == 0);
    CHECK(entropy_of(usage, 'G') == Approx(plain_entropy({1, 1, 0, 0, 2})));
    CHECK(entropy_of(usage, '*') == Approx(plain_entropy({1, 0, 1})));
}
