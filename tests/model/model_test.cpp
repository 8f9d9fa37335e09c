#include <numeric>

#include "plasmob/base/error.hpp"
#include "plasmob/mob/embedding.hpp"
#include "plasmob/model/forest.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/model/network.hpp"
#include "plasmob/model/torch_module.hpp"
#include "plasmob/train/grow_tree.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"
#include "support/trees.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
ModelWriter counting_model() {
    std::vector<std::uint32_t> numbers(5000);
    std::ranges::iota(numbers, 0);
    ModelWriter writer("test");
    writer.set("size", 5000);
    writer.add("numbers", numbers);
    return writer;
}

std::string error_from(const std::string& path, std::string_view kind) {
    return refusal_of([&] { ModelFile(path, kind).check_all(); });
}

/// The network, straight from its definition.
double plain_logit(const ModelFile& file, const std::string& letters) {
    std::vector<double> units;
    for (const std::size_t step : {3, 1}) {
        const auto kernels = file.array<std::int8_t>(step == 3 ? "codon_kernels" : "base_kernels");
        std::vector<double> sums(branch_channels);
        double places = 0;
        for (const std::string& strand : {letters, reverse_complement_of(letters)}) {
            for (std::size_t first = 0; first + step * kernel_length <= strand.size(); ++first) {
                const Sequence under = encode(strand.substr(first, step * kernel_length));
                if (usable_bases(under) < under.size()) continue;
                std::vector<int> activations(branch_channels);
                for (std::size_t tap = 0; tap < kernel_length; ++tap) {
                    const std::size_t symbol =
                        step == 1 ? under[tap]
                                  : make_codon(under[3 * tap], under[3 * tap + 1], under[3 * tap + 2]);
                    const std::int8_t* row = &kernels[(symbol * kernel_length + tap) * branch_channels];
                    for (int& activation : activations) activation += *row++;
                }
                for (std::size_t c = 0; c < branch_channels; ++c) sums[c] += std::max(activations[c], 0);
                ++places;
            }
        }
        for (const double sum : sums) units.push_back(sum / places);
    }
    const Perceptron head(file, units.size());
    for (const DenseLayer& layer : head.hidden()) {
        std::vector<double> next(layer.bias.begin(), layer.bias.end());
        for (std::size_t i = 0; i < layer.weights.size(); ++i)
            next[i % next.size()] += units[i / next.size()] * layer.weights[i];
        for (double& unit : next) unit = std::max(unit, 0.0);
        units = next;
    }
    return std::inner_product(units.begin(), units.end(), head.output().begin(),
                              double{head.output().back()});
}

std::vector<std::string> awkward_windows(std::size_t random_ones) {
    Random random(3);
    std::vector<std::string> windows = {std::string(400, 'A'), random_dna(random, 18),
                                        random_dna(random, 400)};
    for (std::size_t i = 0; i < random_ones; ++i)
        windows.push_back(random_dna(random, random.between(100, 400), i % 2 * 0.02));
    return windows;
}

std::vector<WindowScore> scores_of(const Network& network, const std::vector<std::string>& windows) {
    std::vector<Sequence> encoded(windows.size());
    std::ranges::transform(windows, encoded.begin(), encode);
    std::vector<WindowScore> scores(windows.size());
    network.score(std::vector<SequenceView>(encoded.begin(), encoded.end()), scores);
    return scores;
}
}  // namespace

TEST_CASE("a model file gives back what was written", "[model]") {
    const TempFolder folder;
    counting_model().write(folder.path("test.model"));
    const ModelFile file = open_model(folder.path(), "test");
    CHECK(file.number("size", 0, 1e4) == 5000);
    CHECK(file.array<std::uint32_t>("numbers", 5000)[4321] == 4321);
    CHECK_THROWS_AS(file.number("size", 0, 10), UserError);
    CHECK_THROWS_AS(file.array<std::uint32_t>("numbers", 4999), UserError);
    CHECK_THROWS_AS(file.array<char>("letters"), UserError);
}

TEST_CASE("a wrong model file is named for what it is", "[model]") {
    const TempFolder folder;
    std::string bytes = counting_model().bytes();
    CHECK(
        holds(error_from(folder.write("a", bytes), "mob"), "a 'test' model, where a 'mob' model is needed"));
    CHECK(holds(error_from(folder.write("a", bytes.substr(0, 9000)), "test"), "9000 bytes, not"));
    CHECK(holds(error_from(folder.write("a", ">contig\nACGT\n"), "test"), "not a plasmob model"));
    CHECK(holds(error_from(folder.write("a", ""), "test"), "not a plasmob model"));
    CHECK(holds(error_from(folder.path("missing"), "test"), "cannot open"));
    bytes[8] = 7;
    CHECK(holds(error_from(folder.write("a", bytes), "test"), "version 7, but this plasmob reads version 1"));
}

TEST_CASE("a change to any byte of a model is found", "[model][property]") {
    const TempFolder folder;
    const std::string bytes = counting_model().bytes();
    for (std::size_t place = 0; place < bytes.size(); place += place < 200 ? 1 : 331) {
        std::string damaged = bytes;
        damaged[place] ^= 4;
        CAPTURE(place);
        REQUIRE_FALSE(error_from(folder.write("a", damaged), "test").empty());
    }
}

TEST_CASE("a block is read only when it is used", "[model]") {
    const TempFolder folder;
    std::string bytes = counting_model().bytes();
    bytes.back() ^= 1;
    const ModelFile file(folder.write("a", bytes), "test");
    const auto numbers = file.unchecked_array<std::uint32_t>("numbers");
    CHECK_NOTHROW(file.check_element(&numbers.front()));
    CHECK_THROWS_AS(file.check_element(&numbers.back()), UserError);
}

TEST_CASE("a forest votes as its trees do one at a time", "[model][property]") {
    Random random(4);
    TreeSamples samples{{9, std::vector<std::uint8_t>(500)}, std::vector<std::uint8_t>(500)};
    for (auto& mob_class : samples.classes) mob_class = random.below(class_count);
    for (auto& column : samples.columns) {
        for (auto& level : column) level = random.below(TreeNode::feature_levels);
    }
    std::vector<Tree> trees;
    for (std::size_t leaves = 1; leaves < 300; leaves += 1 + leaves / 8)
        trees.push_back(grow_tree(samples, leaves, random));
    ModelWriter writer("test");
    add_forest(writer, "forest", trees);
    const std::size_t most_trees = GENERATE(1, 9, 1000);
    const Forest forest(ModelFile(writer), "forest", most_trees);
    trees.resize(std::min(trees.size(), most_trees));
    for (const std::size_t count : {0, 1, 7, 300}) {
        std::vector<ForestRow> rows(count);
        std::vector<Votes> expected(count);
        for (std::size_t i = 0; i < count; ++i) {
            for (auto& level : rows[i]) level = random.below(TreeNode::feature_levels);
            for (const Tree& tree : trees) leaf_for(tree, rows[i]).vote(expected[i]);
            REQUIRE(std::accumulate(expected[i].begin(), expected[i].end(), std::size_t{0}) ==
                    forest.votes_per_row());
        }
        on_every_target([&] {
            std::vector<Votes> votes(count);
            forest.vote(rows, votes);
            CHECK(votes == expected);
        });
    }
}

TEST_CASE("a forest whose branches lead nowhere is refused", "[model]") {
    // The branch may lie in a tree's top, which is read at once, or below it.
    const std::size_t depth = GENERATE(0, 20);
    const auto refusal_with = [&](unsigned right_ahead) {
        const TreeNode last(0, 0, Leaf{}, Leaf{}, 0);
        Tree tree(depth, TreeNode(0, 0, Leaf{}, std::nullopt, 0));
        tree.insert(tree.end(), {TreeNode(0, 0, std::nullopt, std::nullopt, right_ahead), last, last});
        ModelWriter writer("test");
        add_forest(writer, "forest", std::vector<Tree>{tree});
        std::vector<Votes> votes(1);
        return refusal_of(
            [&] { Forest(ModelFile(writer), "forest").vote(std::vector{ForestRow{1}}, votes); });
    };
    on_every_target([&] {
        CHECK(refusal_with(2).empty());
        CHECK(holds(refusal_with(0), "damaged"));
        CHECK(holds(refusal_with(3), "damaged"));
    });
}

TEST_CASE("4-mers are counted as they are read one by one", "[model][property]") {
    on_every_target([] {
        Random random(5);
        for (std::size_t length = 0; length < 1700; length += 1 + length / 70 * 7) {
            for (const std::string& letters : {random_dna(random, length, 0.02), std::string(length, 'T')}) {
                const Sequence bases = encode(letters);
                TetramerCounts expected;
                for_each_kmer<4>(bases, [&](std::uint64_t kmer) {
                    ++expected.counts[canonical_index<4>[kmer]];
                    ++expected.total;
                });
                const TetramerCounts counted(bases);
                CAPTURE(letters);
                REQUIRE((counted.counts == expected.counts && counted.total == expected.total));
            }
        }
    });
}

TEST_CASE("table look-up gives the network's own logits on every target", "[model][property]") {
    const ModelFile file = open_model(model_folder({}), "trans");
    const auto windows = awkward_windows(4);
    std::vector<double> expected(windows.size());
    std::ranges::transform(windows, expected.begin(),
                           [&](const auto& window) { return plain_logit(file, window); });
    on_every_target([&] {
        const auto scores = scores_of(LookupNetwork(file), windows);
        for (std::size_t i = 0; i < windows.size(); ++i) {
            CHECK(scores[i].logit == Approx(expected[i]).margin(0.002).epsilon(1e-4));
            CHECK(scores[i].logit == scores_of(LookupNetwork(file), {windows[i]})[0].logit);
        }
    });
}

#if PLASMOB_HAS_TORCH
TEST_CASE("table look-up and libtorch agree within 0.01 on every target", "[model][torch]") {
    const ModelFile file = open_model(model_folder({}), "trans");
    auto windows = awkward_windows(60);
    windows.emplace_back("ACGTACGTACGTNACGTACGTACGT");
    const auto dense = scores_of(*torch_module().dense_network(file), windows);
    CHECK(dense.back().weight == 0);
    on_every_target([&] {
        const auto fast = scores_of(LookupNetwork(file), windows);
        for (std::size_t i = 0; i < windows.size(); ++i) {
            CAPTURE(windows[i]);
            REQUIRE(fast[i].weight == dense[i].weight);
            if (fast[i].weight > 0)
                REQUIRE(sigmoid(fast[i].logit) == Approx(sigmoid(dense[i].logit)).margin(0.001));
        }
    });
}
#endif
