#include "plasmob/profile/profile.hpp"

#include <algorithm>
#include <numbers>

#include "plasmob/base/random.hpp"
#include "plasmob/profile/mixture.hpp"
#include "support/example.hpp"
#include "support/table.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
double normal(Random& random) {
    return std::sqrt(-2 * std::log1p(-random.unit())) * std::cos(2 * std::numbers::pi * random.unit());
}

/// A calibrated score for yes, from a test whose two answers lie `distance` deviations apart.
float noisy_score(Random& random, bool yes, double distance) {
    const double seen = normal(random) + (yes ? distance : -distance) / 2;
    return static_cast<float>(1 / (1 + std::exp(-distance * seen)));
}

const ProfileRow& row_of(const std::vector<ProfileRow>& rows, std::string_view name) {
    return rows.at(std::ranges::find(rows, name, &ProfileRow::name) - rows.begin());
}
}  // namespace

TEST_CASE("a mixture's share is unbiased, and within its deviations of the truth", "[profile][property]") {
    Random random(1);
    constexpr int trials = 100;
    int within = 0;
    double error = 0;
    for (int trial = 0; trial < trials; ++trial) {
        Mixture mixture{{0.5, 0.5}};
        std::array<double, 2> bases{};
        for (int i = 0; i < 1500; ++i) {
            const bool rare = random.unit() < 0.1;
            const double length = 300 * std::pow(50, random.unit());
            const float score = noisy_score(random, rare, 2);
            mixture.contigs.push_back({length, 1});
            mixture.likelihoods.insert(mixture.likelihoods.end(), {1 - score, score});
            bases[rare] += length;
        }
        const Share share = unmix(mixture).shares[1];
        const double miss = share.value - bases[1] / (bases[0] + bases[1]);
        within += std::abs(miss) <= 1.96 * std::sqrt(share.variance) ? 1 : 0;
        error += miss / trials;
    }
    CHECK(std::abs(error) < 0.005);
    CHECK(within >= 88);
}

TEST_CASE("the transmissible share of plasmids depends little on the chromosomes around them", "[profile]") {
    Random random(2);
    const auto contig = [&](bool plasmid, bool transmissible) {
        Call call;
        call.length = 2000;
        call.depth = plasmid && transmissible ? 30 : 10;
        const float score = noisy_score(random, plasmid, 4);
        call.origin_scores = {score, 1 - score, 0, 0};
        call.origin = score > 0.95F ? Origin::plasmid : Origin::uncertain;
        call.trans = {noisy_score(random, transmissible, 2)};
        call.mob = {{0, 0, call.trans->score, 0, 0, 0, 0, 0, 0, 0, 1 - call.trans->score}};
        return PackedCall(call);
    };
    std::vector<PackedCall> calls;
    calls.reserve(40'000);
    for (int i = 0; i < 2000; ++i) calls.push_back(contig(true, i % 4 > 0));
    ClassScores equal;
    equal.fill(1);
    const auto alone = profile_of(calls, equal);
    for (int i = 0; i < 38'000; ++i) calls.push_back(contig(false, i % 2 > 0));
    const auto mixed = profile_of(calls, equal);

    CHECK(row_of(alone, "plasmid").share > 0.99);
    CHECK(row_of(mixed, "plasmid").share == Approx(0.05).margin(0.003));
    CHECK(row_of(alone, "transmissible").share == Approx(0.75).margin(0.03));
    // It is truly 0.9, but depth is not taken as evidence of a contig's class.
    CHECK(row_of(alone, "transmissible").depth_share > 0.8);
    CHECK(row_of(alone, "transmissible").depth_share < 0.9);
    CHECK(row_of(mixed, "transmissible").share == Approx(0.75).margin(0.05));
    CHECK(row_of(mixed, "MOBF").share == Approx(row_of(mixed, "transmissible").share).margin(0.01));
    CHECK(row_of(mixed, "non-mob").share == row_of(mixed, "non-transmissible").share);
}

TEST_CASE("sequences and their classify table give the same profile, whose shares add up", "[profile]") {
    const std::string profile = output_of({"profile", example});
    CHECK(output_of({"profile"}, output_of({"classify", example})) == profile);
    CHECK(profile.starts_with("sample\tlevel\tclass\tcontigs\tbases\tshare\tlow\thigh\tdepth_share\n"));
    std::map<std::string, double> shares;
    std::map<std::string, int> contigs;
    for (const NamedRow& row : named_rows(profile)) {
        contigs[row.at("level")] += std::stoi(row.at("contigs"));
        CHECK(row.at("depth_share") == "NA");
        if (row.at("class") == "uncertain") continue;
        const double share = std::stod(row.at("share"));
        shares[row.at("level")] += share;
        CHECK((std::stod(row.at("low")) <= share && share <= std::stod(row.at("high"))));
    }
    REQUIRE(shares.size() == 3);
    for (const auto& [level, sum] : shares) CHECK(sum == Approx(1).margin(0.001));
    CHECK(contigs["origin"] == 10);
    CHECK(contigs["trans"] == contigs["mob"]);
}

TEST_CASE("each sample has its own profile, however its rows are split", "[profile]") {
    const TempFolder folder;
    const auto real = example_sequences();
    const std::string a =
        folder.write("a.fa", as_fasta({real[0]}, "p depth=9x") + as_fasta({real[9]}, "c depth=1x"));
    const std::string b = folder.write("b.fa", as_fasta({real[9], "ACGT"}));
    const std::string profiles = output_of({"profile", a, b});
    CHECK(output_of({"profile"}, output_of({"classify", "--shard", "1/2", a, b}) +
                                     output_of({"classify", "--shard", "2/2", a, b})) == profiles);
    const auto rows = named_rows(profiles);
    REQUIRE(rows.size() == 40);
    CHECK(std::stod(rows[0].at("share")) == Approx(41'576.0 / 66'576).margin(0.01));
    CHECK(std::stod(rows[0].at("depth_share")) == Approx(9 * 41'576.0 / (9 * 41'576 + 25'000)).margin(0.01));
    CHECK(rows[20].at("sample") == "b");
    CHECK(std::stod(rows[21].at("share")) > 0.99);
    CHECK(rows[24].at("bases") == "4");
    CHECK(rows[25].at("share") == "NA");

    const RunResult wrong = run_plasmob({"profile"}, output_of({"mob", a}));
    CHECK(wrong.exit_code == 1);
    CHECK(wrong.err.contains("classify"));
}
