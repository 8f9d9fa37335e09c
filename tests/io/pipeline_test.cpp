#include "plasmob/io/pipeline.hpp"

#include <atomic>
#include <chrono>

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// Records whose ids count from `first`; 2,048 make a batch.
std::string numbered_records(int first, int count) {
    std::string fasta;
    for (int id = first; id < first + count; ++id) fasta += '>' + std::to_string(id) + "\nACGT\n";
    return fasta;
}

std::vector<int> committed_ids(const SequenceInputs& inputs, unsigned threads) {
    ThreadPool pool(threads);
    std::vector<int> ids;
    std::atomic<int> batches = 0;
    for_each_batch(inputs, pool, [&](const RecordBatch& batch) -> Commit {
        // Makes later batches overtake earlier ones.
        if (batches++ % 3 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return [&] {
            for (const Record& record : batch.records) ids.push_back(std::stoi(std::string(record.id)));
        };
    });
    return ids;
}
}  // namespace

TEST_CASE("records are committed in input order at any thread count", "[io][threads]") {
    const TempFolder folder;
    SequenceInputs inputs;
    inputs.paths = {folder.write("a", numbered_records(0, 30'000)), folder.write("empty", ""),
                    folder.write("b", numbered_records(30'000, 20'001))};
    inputs.shard = GENERATE(Shard{1, 1}, Shard{1, 7}, Shard{7, 7}, Shard{9'000, 10'000});
    std::vector<int> expected;
    for (std::size_t id = inputs.shard.first - 1; id < 50'001; id += inputs.shard.count)
        expected.push_back(id);
    for (const unsigned threads : {1, 2, 8}) {
        CAPTURE(threads, inputs.shard.first, inputs.shard.count);
        CHECK((committed_ids(inputs, threads) == expected));
    }
}

TEST_CASE("a stalled batch bounds those read after it", "[io][threads]") {
    const TempFolder folder;
    ThreadPool pool(2);
    std::atomic<int> computed = 0;
    int computed_at_first_commit = 0;
    for_each_batch({{folder.write("a", numbered_records(0, 100'000))}, "", {}}, pool,
                   [&](const RecordBatch& batch) -> Commit {
                       ++computed;
                       if (batch.records.front().id != "0") return {};
                       std::this_thread::sleep_for(std::chrono::milliseconds(200));
                       return [&] { computed_at_first_commit = computed; };
                   });
    CHECK(computed > 40);
    CHECK(computed_at_first_commit <= 8);
}

TEST_CASE("idle threads help with one long record", "[io][threads]") {
    const TempFolder folder;
    ThreadPool pool(3);
    std::atomic<int> arrived = 0;
    std::atomic<int> met = 0;
    for_each_batch({{folder.write("a", ">a\nACGT\n")}, "", {}}, pool, [&](const RecordBatch&) -> Commit {
        pool.for_each(3, [&](std::size_t) {
            ++arrived;
            for (int waits = 0; arrived < 3 && waits < 20'000; ++waits)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            if (arrived == 3) ++met;
        });
        return {};
    });
    CHECK(met == 3);
}

TEST_CASE("a failure in any stage stops the run", "[io][threads]") {
    const TempFolder folder;
    ThreadPool pool(GENERATE(1U, 4U));
    const std::string sound = folder.write("sound", numbered_records(0, 100'000));
    std::atomic<int> computed = 0;
    const auto run = [&](const std::vector<std::string>& paths, const std::string& failing_stage) {
        return refusal_of([&] {
            for_each_batch({paths, "", {}}, pool, [&](const RecordBatch& batch) -> Commit {
                ++computed;
                const bool chosen = batch.records.front().id == "4096";
                if (chosen && failing_stage == "compute") throw UserError("compute");
                return [&, chosen] {
                    if (chosen && failing_stage == "commit") throw UserError("commit");
                };
            });
        });
    };

    SECTION("compute or commit") {
        const std::string stage = GENERATE("compute", "commit");
        CHECK(run({sound}, stage) == stage);
        CHECK(computed < 20);
    }
    SECTION("reading") {
        CHECK(holds(run({sound, folder.write("bad", ">a\nAC!\n")}, ""), "bad:2"));
    }
    SECTION("a missing file, before any work") {
        CHECK(holds(run({sound, folder.path("missing")}, ""), "No such file"));
        CHECK(holds(run({sound, folder.path()}, ""), "is a folder"));
        CHECK(computed == 0);
    }
}
