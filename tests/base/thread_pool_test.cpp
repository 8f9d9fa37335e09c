#include "plasmob/base/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "support/catch.hpp"

using namespace plasmob;

TEST_CASE("for_each runs every task once, nested calls too", "[base][threads]") {
    ThreadPool pool(GENERATE(1U, 2U, 7U));
    for (int round = 0; round < 50; ++round) {
        std::vector<int> calls(20 * 30);
        pool.for_each(20, [&](std::size_t outer) {
            pool.for_each(30, [&](std::size_t inner) { ++calls[outer * 30 + inner]; });
        });
        REQUIRE(std::ranges::count(calls, 1) == std::ssize(calls));
    }
}

TEST_CASE("a pool of one runs on the caller", "[base][threads]") {
    ThreadPool pool(1);
    std::vector<std::thread::id> threads;
    pool.for_each(3, [&](std::size_t) { threads.push_back(std::this_thread::get_id()); });
    CHECK(std::ranges::count(threads, std::this_thread::get_id()) == 3);
}

TEST_CASE("a task's exception reaches the caller and leaves the pool usable", "[base][threads]") {
    ThreadPool pool(GENERATE(1U, 4U));
    const auto fail_at_five = [](std::size_t index) {
        if (index == 5) throw std::runtime_error("five");
    };
    CHECK_THROWS_WITH(pool.for_each(100, fail_at_five), "five");
    std::atomic<int> calls = 0;
    pool.for_each(100, [&](std::size_t) { ++calls; });
    CHECK(calls == 100);
}

TEST_CASE("a waiting task never takes a sibling from another thread", "[base][threads]") {
    for (int round = 0; round < 100; ++round) {
        ThreadPool pool(3);
        std::atomic<int> arrived = 0;
        std::vector<std::thread::id> threads(3);
        pool.for_each(3, [&](std::size_t index) {
            threads[index] = std::this_thread::get_id();
            ++arrived;
            pool.wake();
            pool.help_until([&] { return arrived == 3; });
        });
        std::ranges::sort(threads);
        REQUIRE((std::ranges::adjacent_find(threads) == threads.end()));
    }
}
