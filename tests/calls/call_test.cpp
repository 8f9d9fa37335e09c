#include "plasmob/calls/call.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/base/random.hpp"
#include "plasmob/calls/call_table.hpp"
#include "support/catch.hpp"

using namespace plasmob;

namespace {
Call decided(ClassScores scores, std::vector<Marker> markers, const Rules& rules) {
    Call call;
    call.scores = scores;
    call.markers = std::move(markers);
    call.evidence = Evidence::signature;
    decide(call, rules);
    return call;
}

constexpr ClassScores leaning_non_mob = {0, 0, 0.3F, 0, 0, 0, 0, 0, 0, 0, 0.7F};
}  // namespace

TEST_CASE("the threshold is a distance from a half, or a lead", "[calls]") {
    CHECK(decided({0.69F}, {}, {Task::trans, 0.2F}).label == "uncertain");
    CHECK(decided({0.7F}, {}, {Task::trans, 0.2F}).label == "transmissible");
    CHECK(decided({0.3F}, {}, {Task::trans, 0.2F}).label == "non-transmissible");
    CHECK(decided({0.5F}, {}, {Task::trans, 0}).label == "non-transmissible");
    CHECK(decided(leaning_non_mob, {}, {Task::mob, 0.4F}).label == "non-mob");
    CHECK(decided(leaning_non_mob, {}, {Task::mob, 0.41F}).label == "uncertain");
}

TEST_CASE("a sure relaxase is never outvoted, and the more confident of two decides", "[calls]") {
    const Call call = decided(leaning_non_mob, {{Gene::t4cp, 0.9F}, {Gene::mobq, 0.8F}, {Gene::mobf, 0.5F}},
                              {Task::mob, 0.5F});
    CHECK(call.label == "MOBQ");
    CHECK(call.evidence == Evidence::relaxase);
    CHECK(call.mobility == Mobility::unknown);
    CHECK(decided({0.01F}, {{Gene::mobq, 0.5F}}, {Task::trans, 0.4F}).label == "transmissible");
    CHECK(decided(leaning_non_mob, {{Gene::mobq, 0.49F}}, {Task::mob, 0}).label == "non-mob");
}

TEST_CASE("only a complete plasmid is judged by what it lacks", "[calls]") {
    const Rules complete{Task::mob, 0.5F, true};
    const Call bare = decided({0, 0, 1}, {{Gene::mobf, 0.3F}}, complete);
    CHECK(bare.label == "non-mob");
    CHECK(bare.evidence == Evidence::no_relaxase);
    CHECK(bare.mobility == Mobility::no_relaxase);
    CHECK(bare.note.starts_with("weak relaxase"));
    CHECK(decided(leaning_non_mob, {{Gene::mobf, 0.8F}, {Gene::t4cp, 0.8F}, {Gene::virb4, 0.4F}}, complete)
              .mobility == Mobility::mobilizable);
    CHECK(decided({0.9F}, {}, {Task::trans, 0.2F, true}).label == "non-transmissible");
}

TEST_CASE("no signal makes a call uncertain unless it is complete or chromosomal", "[calls]") {
    const Call doubted = decided(leaning_non_mob, {}, {.no_signal = true});
    CHECK(doubted.label == "uncertain");
    CHECK(doubted.note == no_signal_note);
    CHECK(decided(leaning_non_mob, {}, {.complete = true, .no_signal = true}).label == "non-mob");
    CHECK(decided(leaning_non_mob, {}, {.chromosomal = true, .no_signal = true}).note.empty());
}

TEST_CASE("a chromosomal record keeps its scores and genes but has no mobility", "[calls]") {
    const std::vector<Marker> machinery = {{Gene::mobf, 0.8F}, {Gene::t4cp, 0.8F}, {Gene::virb4, 0.7F}};
    CHECK(decided(leaning_non_mob, machinery, {Task::mob, 0}).mobility == Mobility::conjugative);
    Call call = decided(leaning_non_mob, machinery, {Task::mob, 0, false, true});
    call.length = 9;
    TableWriter table;
    write_call(table, Task::mob, "c", call, "s");
    CHECK(table.rows() ==
          "c\tchromosomal\t0.0000\t0.0000\t0.9800\t0.0000\t0.0000\t0.0000\t0.0000\t0.0000\t0.0000\t0.0000\t0."
          "0200\t9\tNA\t"
          "MOBF\tMOBF:0.80,T4CP:0.80,VirB4:0.70\trelaxase\tNA\tNA\t"
          "a relaxase in chromosomal DNA suggests an integrated element\ts");
}

TEST_CASE("printed scores sum to 1, name their best class, and survive a second decision",
          "[calls][property]") {
    Random random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        ClassScores scores{};
        for (float& score : scores) score = static_cast<float>(std::pow(random.unit(), 1 + trial % 20));
        const float total = std::accumulate(scores.begin(), scores.end(), 0.0F);
        for (float& score : scores) score /= total;
        const Call call = decided(
            scores, trial % 3 == 0 ? std::vector<Marker>{{Gene::mobp, 0.6F}} : std::vector<Marker>{}, {});
        long steps = 0;
        for (const float score : *call.scores) steps += std::lround(score * 10'000);
        CAPTURE(trial);
        REQUIRE(steps == 10'000);
        REQUIRE(call.label == class_name(std::ranges::max_element(*call.scores) - call.scores->begin()));
        REQUIRE(decided(*call.scores, call.markers, {}).scores == call.scores);
    }
}
