#include <cmath>
#include <numeric>
#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/evidence/homology.hpp"
#include "plasmob/train/gene_table.hpp"
#include "plasmob/train/grow_tree.hpp"
#include "plasmob/train/label_table.hpp"
#include "plasmob/train/metrics.hpp"
#include "plasmob/train/near_copies.hpp"
#include "plasmob/train/partial_whitening.hpp"
#include "plasmob/train/pooled_convolution.hpp"
#include "plasmob/train/sampler.hpp"
#include "plasmob/train/skip_gram.hpp"
#include "plasmob/train/training_words.hpp"
#include "support/proteins.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"
#include "support/trees.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
LabelledSequence plasmid(const std::string& letters, std::uint32_t group, std::size_t mob_class = non_mob) {
    LabelledSequence sequence;
    sequence.id = "p" + std::to_string(group);
    sequence.bases = encode(letters);
    sequence.group = group;
    if (mob_class != non_mob) sequence.families.set(mob_class);
    return sequence;
}
}  // namespace

TEST_CASE("the pooled convolution and its gradient agree with plain loops", "[train][property]") {
    constexpr std::size_t width = PooledConvolution::tile_channels;
    Random random(10);
    const std::vector<Sequence> windows = {encode(random_dna(random, 40)),
                                           encode(random_dna(random, 90, 0.02))};
    NetworkInput input;
    input.assign(std::vector<SequenceView>(windows.begin(), windows.end()));
    ThreadPool pool(2);
    for (const PooledConvolution convolution :
         {PooledConvolution{&input.codons(), codon_count, kernel_length, &pool},
          PooledConvolution{&input.hexamers(), hexamer_count, 1, &pool}}) {
        const SymbolRuns& runs = *convolution.input;
        const std::size_t rows = convolution.symbols * convolution.taps;
        std::vector<float> table(rows * branch_channels);
        std::vector<float> incoming(windows.size() * branch_channels);
        for (float& value : table) value = static_cast<float>(random.below(21)) - 10;
        for (float& value : incoming) value = static_cast<float>(random.unit());

        std::vector<float> expected(incoming.size());
        std::vector<float> expected_gradient(table.size());
        for (std::size_t channel = 0; channel < branch_channels; ++channel) {
            for (const auto& run : runs.runs) {
                const std::size_t out =
                    (channel / width * windows.size() + run.window) * width + channel % width;
                const auto places = static_cast<float>(runs.places[run.window]);
                for (std::size_t i = run.first; i + convolution.taps <= run.first + run.length; ++i) {
                    const auto cell = [&](std::size_t tap) {
                        return (channel / width * rows + runs.symbols[i + tap] * convolution.taps + tap) *
                                   width +
                               channel % width;
                    };
                    float sum = 0;
                    for (std::size_t tap = 0; tap < convolution.taps; ++tap) sum += table[cell(tap)];
                    expected[out] += std::max(sum, 0.0F) / places;
                    for (std::size_t tap = 0; tap < convolution.taps && sum > 0; ++tap)
                        expected_gradient[cell(tap)] += incoming[out] / places;
                }
            }
        }
        const auto is_close = [](float a, float b) { return std::abs(a - b) < 1e-3F; };
        on_every_target([&] {
            std::vector<float> averages(expected.size());
            std::vector<float> gradient(table.size());
            convolution.forward(table.data(), averages.data());
            convolution.backward(table.data(), incoming.data(), gradient.data());
            CHECK(std::equal(averages.begin(), averages.end(), expected.begin(), is_close));
            CHECK(std::equal(gradient.begin(), gradient.end(), expected_gradient.begin(), is_close));
        });
    }
}

TEST_CASE("a tree learns a rule, within its bound on leaves", "[train]") {
    Random random(11);
    TreeSamples samples{{4, std::vector<std::uint8_t>(3000)}, {}};
    const auto rule = [](const ForestRow& row) { return row[1] <= 20 ? 3 : row[2] <= 40 ? 7 : 10; };
    const auto random_row = [&] {
        ForestRow row{};
        for (std::size_t feature = 0; feature < 4; ++feature)
            row[feature] = random.below(TreeNode::feature_levels);
        return row;
    };
    for (std::size_t i = 0; i < 3000; ++i) {
        const ForestRow row = random_row();
        for (std::size_t feature = 0; feature < 4; ++feature) samples.columns[feature][i] = row[feature];
        samples.classes.push_back(rule(row));
    }
    CHECK(grow_tree(samples, 2, random).size() == 1);
    const Tree tree = grow_tree(samples, 1000, random);
    int right = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const ForestRow row = random_row();
        Votes votes{};
        leaf_for(tree, row).vote(votes);
        right += votes[rule(row)] == Leaf::votes ? 1 : 0;
    }
    CHECK(right > 970);
}

TEST_CASE("skip-gram puts words that keep the same company close", "[train]") {
    Random random(12);
    std::vector<Sequence> text(2, Sequence(20'000));
    for (Base& base : text[0]) base = encode_base("AT"[random.below(2)]);
    for (Base& base : text[1]) base = encode_base("GC"[random.below(2)]);
    const auto vectors = skip_gram_vectors(std::vector<SequenceView>(text.begin(), text.end()), random);
    const auto dot = [&](std::size_t a, std::size_t b) {
        return std::inner_product(vectors[a].begin(), vectors[a].end(), vectors[b].begin(), 0.0);
    };
    const auto cosine = [&](std::size_t a, std::size_t b) {
        return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
    };
    constexpr std::size_t aata = 0b00'00'11'00;
    constexpr std::size_t ttat = 0b11'11'00'11;
    constexpr std::size_t ggcg = 0b10'10'01'10;
    CHECK(cosine(aata, ttat) > cosine(aata, ggcg) + 0.3);
}

TEST_CASE("partial whitening stretches the minor axis alone", "[train]") {
    // The variance along (1, 1) is 32 times that along (1, -1), and 32^0.2 is 2.
    const double major = std::sqrt(32);
    const Matrix map = partial_whitening({{major, major}, {-major, -major}, {1, -1}, {-1, 1}});
    CHECK(map[0][0] + map[0][1] == Approx(1));
    CHECK(map[0][0] - map[0][1] == Approx(2));
    CHECK(map[1][0] == Approx(map[0][1]));
}

TEST_CASE("near-copies are grouped on either strand, through chains", "[train]") {
    Random random(13);
    std::vector<Sequence> sequences(7, encode(random_dna(random, 20'000)));
    // A quarter of the changes put back the same base.
    mutate(sequences[1], 0.009, random);
    sequences[2] = sequences[1];
    mutate(sequences[2], 0.009, random);
    sequences[3] = encode(reverse_complement_of(decode(sequences[0])));
    mutate(sequences[4], 0.03, random);
    sequences[5] = sequences[6] = {};
    ThreadPool pool(2);
    const auto groups_of = [&](std::vector<SequenceView> views) { return group_near_copies(views, pool); };
    CHECK(groups_of({sequences.begin(), sequences.end()}) == std::vector<std::size_t>{0, 0, 0, 0, 4, 5, 6});
    CHECK(groups_of({sequences[0], sequences[2]}) == std::vector<std::size_t>{0, 1});
}

TEST_CASE("fragments are drawn by group, not by plasmid", "[train]") {
    Random random(14);
    LabelledSet set(9, plasmid(random_dna(random, 500), 0));
    set.push_back(plasmid(random_dna(random, 5000), 1));
    const Sampler sampler(set, 2, classes_for(Task::trans));
    CHECK(sampler.groups(0, 501) == 1);
    CHECK(sampler.groups(1) == 0);
    int from_the_lone_one = 0;
    for (int i = 0; i < 1000; ++i) {
        const Fragment fragment = sampler.piece(random, 0, 400, 800);
        REQUIRE((fragment.bases.size() >= 400 && fragment.bases.size() <= 800));
        from_the_lone_one += static_cast<int>(fragment.source->group);
    }
    CHECK(from_the_lone_one == Approx(500).margin(60));
}

TEST_CASE("training sees the words that the table will hold, less a fragment's own group", "[train]") {
    Random random(15);
    const std::string shared = random_dna(random, 6000);
    const std::string own = random_dna(random, 6000);
    LabelledSet set = {plasmid(shared + own, 0, index_of(Gene::mobf)), plasmid(shared, 1)};
    for (const Origin origin : {Origin::chromosome, Origin::virus}) {
        set.push_back(plasmid(coding_dna(random, "M" + random_protein(random, 2000) + "*"), set.size()));
        set.back().origin = origin;
    }
    ThreadPool pool(2);
    const bool thinned = GENERATE(false, true);
    const PlasmidWords plasmids(set, thinned ? 40 : SIZE_MAX, pool);
    const OtherWords others(set, thinned ? 14 : SIZE_MAX, pool);
    const WordTable table(ModelFile(plasmids.model()), ModelFile(others.model()));

    const auto known = [&](const WordSource& source, const std::string& letters) {
        Translation translation;
        translation.assign(encode(letters), false);
        return *find_homology(source, translation).known();
    };
    CHECK(known(table, own) == 1);
    CHECK(known(table, random_dna(random, 6000)) < 0.02);
    CHECK(known(WordsWithout(plasmids, &others, 0), own) < 0.02);
    CHECK(known(WordsWithout(plasmids, &others, 0), shared) == 1);

    for (const LabelledSequence& sequence : set) {
        Translation translation;
        translation.assign(sequence.bases, false);
        std::vector<ProteinWord> sample;
        sample_words(translation, 0, translation.open_frames(0), sample);
        std::vector<WordFacts> stored(sample.size());
        std::vector<WordFacts> in_training(sample.size());
        WordsWithout(plasmids, &others, no_group).look_up(sample, in_training);
        on_every_target([&] {
            table.look_up(sample, stored);
            std::size_t held = 0;
            for (std::size_t i = 0; i < sample.size(); ++i) {
                REQUIRE(stored[i].plasmids.bits == in_training[i].plasmids.bits);
                REQUIRE(stored[i].others == in_training[i].others);
                REQUIRE((sample[i].in_gene != 0 || stored[i].others == OtherHolders{}));
                const auto [chromosomes, viruses] = stored[i].others;
                held += std::array{stored[i].plasmids.group_level(), unsigned{chromosomes},
                                   unsigned{viruses}}[index_of(sequence.origin)] > 0;
            }
            CHECK(held > sample.size() / 5);
            if (!sequence.is_plasmid()) CHECK((held < sample.size() * 3 / 4) == thinned);
        });
    }
}

TEST_CASE("the measures match a worked example", "[train]") {
    std::vector<Outcome> outcomes;
    outcomes.insert(outcomes.end(), 20, binary_outcome(1, 0.95F));
    outcomes.insert(outcomes.end(), 5, binary_outcome(1, 0.25F));
    outcomes.insert(outcomes.end(), 10, binary_outcome(0, 0.65F));
    outcomes.insert(outcomes.end(), 15, binary_outcome(0, 0.25F));
    const Confusion confusion(outcomes);
    CHECK(confusion.accuracy() == Approx(0.7));
    CHECK(confusion.kappa() == Approx(0.4));
    CHECK(confusion.recall(1) == Approx(0.8));
    CHECK(confusion.precision(1) == Approx(2.0 / 3));
    CHECK(confusion.f1(1) == Approx(8.0 / 11));
    CHECK(confusion.balanced_accuracy(1) == Approx(0.7));
    CHECK(confusion.harmonic_mean(1) == Approx(2 * 0.8 * 0.6 / 1.4));
    CHECK(std::isnan(confusion.recall(2)));
    CHECK(auc(outcomes, 1) == Approx((20 * 25 + 5 * 15 / 2.0) / 625));
    CHECK(Calibration(outcomes, 2).error() == Approx((20 * 0.05 + 10 * 0.65) / 50));
    CHECK(kept_at(outcomes, 0.5F).share == Approx(0.8));
    CHECK(kept_at(outcomes, 0.5F).right == Approx(35.0 / 40));
}

TEST_CASE("label tables are read as people and plasmob write them", "[train]") {
    const TempFolder folder;
    const auto rows = read_label_table(folder.write(
        "a.csv",
        "My plasmids\r\n\r\nID;Mob;Group\r\na;\"mobp, MOBF\";x\r\nb;Non-mob;\r\nc;chromosome;y\r\n"));
    REQUIRE(rows.size() == 3);
    CHECK(rows[0].sequence.label() == "MOBF,MOBP");
    CHECK(rows[0].group == "x");
    CHECK(rows[1].sequence.mob_class() == non_mob);
    CHECK(rows[2].sequence.origin == Origin::chromosome);

    TableWriter columns;
    CallTable::of(Task::trans).write_header(columns);
    const std::string header = std::string(columns.rows()) + "\n";
    const auto row = [](const std::string& id, const std::string& genes_and_evidence) {
        return id + "\t900\t0.5\tuncertain\tNA\t" + genes_and_evidence + "\tNA\tNA\tNA\ts\n";
    };
    const auto own = read_label_table(folder.write(
        "b.tsv", header + row("\"a", "MOBQ\tMOBQ:0.80\trelaxase") + row("b", "NA\tMOBQ:0.30\tno-relaxase") +
                     header + row("c", "NA\tT4CP:0.70\tno-relaxase") +
                     "d\t9\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\ts\n"));
    REQUIRE(own.size() == 4);
    CHECK(own[0].sequence.id == "\"a");
    CHECK(own[0].sequence.label() == "MOBQ");
    CHECK(std::vector{own[0].doubtful, own[1].doubtful, own[2].doubtful, own[3].doubtful} ==
          std::vector{false, true, false, true});

    for (const std::string& bad : {header + row("a", "NA\tNA\thomology"), std::string("id\tmob\na\tMOBX\n"),
                                   std::string("id\tmob\na\t\n"), std::string("id\tkind\na\tMOBF\n")}) {
        CHECK_THROWS_AS(read_label_table(folder.write("c.tsv", bad)), UserError);
    }
}

TEST_CASE("a gene's domain is cut out on either strand and across the origin", "[train]") {
    Random random(16);
    const std::string gene = coding_dna(random, "MKVWHEAD");
    LabelledSet set = {plasmid(gene.substr(10) + "CC" + reverse_complement_of(gene) + gene.substr(0, 10), 0)};
    const TempFolder folder;
    const std::string header = "id\tstart\tend\tstrand\tgene\tdomain_start\tdomain_end\n";
    read_gene_table(
        folder.write(
            "a.tsv",
            header + "p0\t40\t64\t+\tMOBF\t1\t6\np0\t16\t40\t-\tVirB4\t1\t6\nother\t0\t9\t+\tMOBF\t0\t3\n"),
        set);
    read_gene_table(
        folder.write(
            "a.gff3",
            "##gff-version 3\np0\tplasmob\tprotein_match\t44\t58\t9\t+\t.\tName=MOBF;confidence=0.50\n"
            "p0\tplasmob\tprotein_match\t1\t9\t9\t+\t.\tName=MOBF;confidence=0.49\n"),
        set);
    REQUIRE(set[0].genes.size() == 3);
    for (const LabelledGene& found : set[0].genes) CHECK(protein_of(set[0], found) == "KVWHE");
    CHECK_THROWS_AS(read_gene_table(folder.write("b.tsv", header + "p0\t400\t640\t+\tMOBF\t1\t6\n"), set),
                    UserError);
}
