#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/base/random.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/calls/decide.hpp"
#include "plasmob/calls/packed_call.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;

namespace {
constexpr ClassScores leaning_non_mob = {0, 0, 0.3F, 0, 0, 0, 0, 0, 0, 0, 0.7F};

struct Given {
    float trans = 0.3F;
    ClassScores mob = leaning_non_mob;
    std::vector<Marker> markers = {};
    bool complete = false;
    Origin origin = Origin::plasmid;
    Notes notes = {};
};

Call decided(const Given& given, const Cutoffs& cutoffs = {}) {
    Call call;
    call.complete = given.complete;
    call.origin = given.origin;
    call.trans = {given.trans};
    call.mob = {given.mob};
    call.markers = given.markers;
    call.evidence = Evidence::signature;
    call.notes = given.notes;
    decide(call, cutoffs);
    return call;
}

std::string labels_of(const Call& call) {
    return std::string(label_of(call, Task::trans)) + " " + std::string(label_of(call, Task::mob));
}

std::string table_of(Task task, const Call& call) {
    TableWriter table;
    CallTable::of(task).write_header(table);
    table.end_row();
    CallTable::of(task).write(table, {"c", call, "s"});
    table.end_row();
    return std::string(table.rows());
}

Call random_call(Random& random) {
    Given given{.trans = static_cast<float>(random.unit()),
                .complete = random.below(4) == 0,
                .origin = random.below(2) == 0 ? Origin::plasmid : static_cast<Origin>(random.below(5))};
    const double sharpness = random.between(1, 40);
    for (float& score : given.mob) score = static_cast<float>(std::pow(random.unit(), sharpness)) + 1e-9F;
    const float total = std::accumulate(given.mob.begin(), given.mob.end(), 0.0F);
    for (float& score : given.mob) score /= total;
    if (random.below(3) == 0)
        given.markers = {{static_cast<Gene>(random.below(gene_count)), random.between(4, 6) / 10.0F}};
    given.notes.set(Note::no_signal, random.below(8) == 0);
    given.notes.set(Note::long_gap, given.complete && random.below(4) == 0);
    return decided(given, {0.1F, 0.2F, 0.2F, 0.6F});
}
}  // namespace

TEST_CASE("the threshold is a distance from a half, or a lead", "[calls]") {
    const auto trans = [](float score, float threshold) {
        return decided({score}, {.trans_threshold = threshold, .cautious = false}).trans->label();
    };
    CHECK(trans(0.69F, 0.2F) == "uncertain");
    CHECK(trans(0.7F, 0.2F) == "transmissible");
    CHECK(trans(0.3F, 0.2F) == "non-transmissible");
    CHECK(trans(0.5F, 0) == "non-transmissible");
    CHECK(decided({}, {.mob_threshold = 0.4F}).mob->label() == "non-mob");
    CHECK(decided({}, {.mob_threshold = 0.41F}).mob->label() == "uncertain");
}

TEST_CASE("a sure relaxase is never outvoted, and the more confident of two decides", "[calls]") {
    const Call call =
        decided({.trans = 0.01F, .markers = {{Gene::t4cp, 0.9F}, {Gene::mobq, 0.8F}, {Gene::mobf, 0.5F}}},
                {0.4F, 0.5F});
    CHECK(labels_of(call) == "transmissible MOBQ");
    CHECK(call.evidence == Evidence::relaxase);
    CHECK(call.mobility == Mobility::unknown);
    CHECK(labels_of(decided({.markers = {{Gene::mobq, 0.49F}}})) == "non-transmissible non-mob");
}

TEST_CASE("only a complete plasmid is judged by what it lacks", "[calls]") {
    const Call bare = decided({.trans = 0.9F, .mob = {0, 0, 1}, .complete = true}, {0.2F, 0.5F, 0, 1});
    CHECK(labels_of(bare) == "non-transmissible non-mob");
    CHECK(bare.evidence == Evidence::no_relaxase);
    CHECK(bare.mobility == Mobility::no_relaxase);
    CHECK(
        decided({.markers = {{Gene::mobf, 0.8F}, {Gene::t4cp, 0.8F}, {Gene::virb4, 0.4F}}, .complete = true})
            .mobility == Mobility::mobilizable);
}

TEST_CASE("absence is claimed only where a relaxase could have been seen", "[calls]") {
    for (const Given& given : {Given{.markers = {{Gene::mobf, 0.3F}}, .complete = true},
                               Given{.complete = true, .notes = {Note::long_gap}},
                               Given{.complete = true, .notes = {Note::broken_frames}}}) {
        const Call call = decided(given);
        CHECK(labels_of(call) == "uncertain uncertain");
        CHECK(call.evidence == Evidence::signature);
        CHECK(call.mobility == Mobility::unknown);
        CHECK(!(call.notes & doubts_of_absence).empty());
    }
    CHECK(decided({.markers = {{Gene::mobf, 0.8F}}, .complete = true, .notes = {Note::long_gap}})
              .notes.empty());
}

TEST_CASE("a part of a plasmid is called immobile only with a safe score", "[calls]") {
    CHECK(labels_of(decided({}, {0, 0, 0.3F, 0.7F})) == "non-transmissible non-mob");
    const Call unsafe = decided({}, {0, 0, 0.29F, 0.71F});
    CHECK(labels_of(unsafe) == "uncertain uncertain");
    CHECK(unsafe.notes == Notes{Note::may_be_mobile});
    CHECK(labels_of(decided({}, {0, 0, 0.29F, 0.71F, false})) == "non-transmissible non-mob");
}

TEST_CASE("no signal makes a call uncertain unless it is complete or no plasmid", "[calls]") {
    const Call doubted = decided({.notes = {Note::no_signal}});
    CHECK(labels_of(doubted) == "uncertain uncertain");
    CHECK(doubted.notes == Notes{Note::no_signal});
    CHECK(decided({.complete = true, .notes = {Note::no_signal}}).mob->label() == "non-mob");
    CHECK(decided({.origin = Origin::chromosome, .notes = {Note::no_signal}}).notes.empty());
}

TEST_CASE("the class of trans and mob follows the origin", "[calls]") {
    const std::vector<Marker> machinery = {{Gene::mobf, 0.8F}, {Gene::t4cp, 0.8F}, {Gene::virb4, 0.7F}};
    CHECK(decided({.markers = machinery}).mobility == Mobility::conjugative);
    const Call element = decided({.markers = machinery, .origin = Origin::chromosome});
    CHECK(labels_of(element) == "chromosomal chromosomal");
    CHECK(element.mobility == Mobility::unknown);
    CHECK(element.notes == Notes{Note::integrated_element});
    CHECK(labels_of(decided({.origin = Origin::virus})) == "viral viral");
    CHECK(labels_of(decided({.origin = Origin::eukaryote})) == "eukaryotic eukaryotic");

    const Call doubtful = decided({.origin = Origin::uncertain});
    CHECK(labels_of(doubtful) == "uncertain uncertain");
    CHECK(doubtful.mob->label() == "non-mob");
    CHECK(notes_of(doubtful, Task::mob) == Notes{Note::uncertain_origin});
    Call probable = decided({.markers = machinery, .origin = Origin::uncertain});
    CHECK(labels_of(probable) == "transmissible MOBF");
    probable.origin_scores = {0.3F, 0.7F, 0, 0};
    decide(probable, {});
    CHECK(probable.notes == Notes{Note::integrated_element});
}

TEST_CASE("an origin needs good evidence", "[calls]") {
    const OriginCutoffs cutoffs{{0.9F, 0.5F, 0.7F, 0.5F}, {1, 0.05F, 0.02F, 0.02F}};
    CHECK(cutoffs.origin_of({0.9F, 0.1F, 0, 0}) == Origin::plasmid);
    CHECK(cutoffs.origin_of({0.89F, 0.11F, 0, 0}) == Origin::uncertain);
    CHECK(cutoffs.origin_of({0.06F, 0.94F, 0, 0}) == Origin::uncertain);
    CHECK(cutoffs.origin_of({0.05F, 0.95F, NAN, NAN}) == Origin::chromosome);
    CHECK(cutoffs.origin_of({0, 0.31F, 0.69F, 0}) == Origin::uncertain);
    CHECK(cutoffs.origin_of({0.03F, 0, 0.97F, 0}) == Origin::uncertain);
    CHECK(cutoffs.origin_of({0, 0.3F, 0.7F, 0}) == Origin::virus);
}

TEST_CASE("scores sum to 1, name their best class, never contradict, and survive a second decision",
          "[calls][property]") {
    Random random(2);
    for (int trial = 0; trial < 3000; ++trial) {
        CAPTURE(trial);
        const Call call = random_call(random);
        const auto& [scores, mob_class] = *call.mob;
        long steps = 0;
        for (const float score : scores) steps += std::lround(score * 10'000);
        REQUIRE(steps == 10'000);
        if (mob_class) REQUIRE(scores[*mob_class] == std::ranges::max(scores));
        if (mob_class) REQUIRE(call.trans->transmissible != (mob_class == non_mob));
        Call again = call;
        decide(again, {0.1F, 0.2F, 0.2F, 0.6F});
        REQUIRE(table_of(Task::classify, again) == table_of(Task::classify, call));
    }
}

TEST_CASE("a row comes back from its table, and from its packed form", "[calls][property]") {
    Random random(3);
    const testing::TempFolder folder;
    for (int trial = 0; trial < 300; ++trial) {
        Call call = random_call(random);
        call.length = trial;
        call.topology = static_cast<Topology>(trial % 3);
        if (trial % 2 == 0) call.depth = static_cast<float>(100 * random.unit());
        if (trial % 5 > 0) call.origin_scores = {0.25F, 0.75F, trial % 5 == 1 ? NAN : 0, 0};
        for (const Task task : {Task::trans, Task::mob, Task::classify}) {
            const std::string written = table_of(task, call);
            ResultTable table(LineReader(folder.write("calls.tsv", written)));
            REQUIRE(table.next());
            REQUIRE(task_of(table) == task);
            REQUIRE(table_of(task, CallReader(table).read()) == written);
        }
        Call unpacked = PackedCall(call).unpacked();
        unpacked.markers = call.markers;
        unpacked.mobility = call.mobility;
        REQUIRE(table_of(Task::classify, unpacked) == table_of(Task::classify, call));
    }
}
