#include "plasmob/recon/draft.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plasmob/recon/repeats.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
Draft draft_of(const std::string& text) {
    const TempFolder folder;
    return read_draft(folder.write("draft", text), TopologyChoice::automatic);
}

std::vector<ContigEnd> linked_to(const Draft& draft, ContigEnd end) {
    return {draft.graph.linked_to(end).begin(), draft.graph.linked_to(end).end()};
}
}  // namespace

TEST_CASE("GFA 1, GFA 2 and FASTG give the same links and overlaps", "[recon]") {
    Random random(1);
    const std::string a = random_dna(random, 300);
    // The end of a leads into the reverse strand of b.
    const std::string b_reversed = a.substr(260) + random_dna(random, 160);
    const std::string b = reverse_complement_of(b_reversed);
    const std::string text = GENERATE_COPY(
        fmt::format("S\tb\t{}\nL\ta\t+\tb\t-\t40M\nL\tb\t+\ta\t-\t40M\nS\ta\t{}\n", b, a),
        fmt::format("S\ta\t300\t{}\nS\tb\t200\t{}\nE\t*\ta+\tb-\t260\t300$\t160\t200$\t40M\n", a, b),
        fmt::format(">EDGE_1:EDGE_2';\n{}\n>EDGE_1';\n{}\n>EDGE_2:EDGE_1';\n{}\n>EDGE_2';\n{}\n", a,
                    reverse_complement_of(a), b, b_reversed));
    CAPTURE(text);
    const Draft draft = draft_of(text);
    REQUIRE(draft.contigs.size() == 2);
    CHECK(draft.kind.links);
    CHECK(linked_to(draft, end_of(0)) == std::vector{end_of(1)});
    CHECK(linked_to(draft, end_of(1)) == std::vector{end_of(0)});
    CHECK(linked_to(draft, start_of(0)).empty());
    CHECK(draft.contigs[0].own_length == 280);
    CHECK(draft.contigs[1].own_length == 180);
}

TEST_CASE("a draft knows what it lacks", "[recon]") {
    CHECK(draft_of(">1 depth=2.0x\nACGT\n").kind.depths);
    CHECK(!draft_of(">1 depth=2.0x\nACGT\n").kind.links);
    CHECK(!draft_of(">1\nACGTACGT\n>2 depth=2.0x\nACGT\n").kind.depths);
    CHECK(!draft_of("S\t1\tACGT\nL\t1\t+\tgone\t+\t0M\n").kind.links);
}

TEST_CASE("what cannot be one isolate is refused", "[recon]") {
    CHECK(holds(refusal_of([] { (void)draft_of(">a\nAC\n>a\nGT\n"); }), "two contigs have the id 'a'"));
    CHECK(holds(refusal_of([] { (void)draft_of("S\ta\t*\n"); }), "no contig has a sequence"));
    std::string many;
    for (std::size_t i = 0; i <= most_draft_contigs; ++i) many += fmt::format("S\t{}\tACGT\n", i);
    CHECK(holds(refusal_of([&] { (void)draft_of(many); }), "plasmob classify"));
}

TEST_CASE("a walk goes through contigs, and pays at forks", "[recon]") {
    const std::vector<std::pair<ContigEnd, ContigEnd>> links = {
        {end_of(0), start_of(1)}, {end_of(1), start_of(2)}, {end_of(1), end_of(3)}, {start_of(1), end_of(4)}};
    const AssemblyGraph graph(6, links);
    std::vector<float> tolls(6, 1);
    const auto arrivals = graph.walk(end_of(0), tolls, 10);
    // Contig 4 is beside the way, and not on it.
    REQUIRE(arrivals.size() == 3);
    CHECK(arrivals[0].cost == 0);
    CHECK(arrivals[2].entered == end_of(3));
    CHECK(arrivals[2].cost == Approx(1 + std::log(2)));
    tolls[1] = INFINITY;
    CHECK(graph.walk(end_of(0), tolls, 10).size() == 1);

    std::vector<bool> barrier(6);
    CHECK(graph.components(barrier) == std::vector<ContigNumber>{0, 0, 0, 0, 0, 5});
    barrier[1] = true;
    CHECK(graph.components(barrier) == std::vector<ContigNumber>{0, 1, 2, 3, 4, 5});
}

TEST_CASE("a repeat goes to every plasmid that runs through it, if it is deep enough", "[recon]") {
    Random random(2);
    const int depth = GENERATE(8, 1);
    const Draft draft = draft_of(fmt::format(
        "S\ta\t{}\tdp:f:3\nS\tb\t{}\tdp:f:5\nS\tc\t{}\tdp:f:3\nS\tr\t{}\tdp:f:{}\n"
        "L\ta\t+\tr\t+\t0M\nL\tr\t+\ta\t+\t0M\nL\tb\t+\tr\t+\t0M\nL\tr\t+\tb\t+\t0M\nL\tc\t+\tr\t+\t0M\n",
        random_dna(random, 9000), random_dna(random, 8000), random_dna(random, 7000),
        random_dna(random, 1200), depth));
    std::vector<Plasmid> plasmids = {{{0}}, {{1}}, {{2}}};
    add_repeats(draft, Isolate(draft), std::vector<float>{1, 1, 1, 0.4}, plasmids);
    const auto expected = depth == 8 ? std::vector<ContigNumber>{3} : std::vector<ContigNumber>();
    CHECK(plasmids[0].repeats == expected);
    CHECK(plasmids[1].repeats == expected);
    CHECK(plasmids[2].repeats.empty());
}
