#include "plasmob/base/cpus.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/cli/usage_hints.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

TEST_CASE("text is trimmed, split and compared", "[base]") {
    CHECK(trim(" \ta b\t ") == "a b");
    CHECK(trim(" \t").empty());
    CHECK(split("a,,b,", ',') == std::vector<std::string_view>{"a", "", "b", ""});
    CHECK(split("", ',').size() == 1);
    CHECK(equal_ignoring_case("MobF", "mobf"));
    CHECK_FALSE(equal_ignoring_case("[", "{"));
    CHECK(excerpt("a\x1B[0m") == "'a?[0m'");
    CHECK(excerpt(std::string(1000, 'x')).size() < 100);
}

TEST_CASE("a number must be the whole text", "[base]") {
    CHECK(parse_number<int>("-010") == -10);
    CHECK(parse_number<double>("2.5e-1") == 0.25);
    for (const auto* text : {"", "1x", " 1", "-1", "1.5", "99999999999999999999"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_number<std::size_t>(text));
    }
}

TEST_CASE("the tightest cgroup quota counts", "[base]") {
    const TempFolder root;
    CHECK_FALSE(cgroup_cpu_quota(root.path()));

    SECTION("version 2") {
        root.write("proc/self/cgroup", "0::/job/step\n");
        root.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
        CHECK_FALSE(cgroup_cpu_quota(root.path()));
        root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
        root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
        CHECK(cgroup_cpu_quota(root.path()) == 3U);
    }
    SECTION("version 1, in a container") {
        root.write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n");
        root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
        root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
        CHECK_FALSE(cgroup_cpu_quota(root.path()));
        root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
        CHECK(cgroup_cpu_quota(root.path()) == 1U);
    }
}

TEST_CASE("progress shows the share and the time left, or else the count", "[base]") {
    const std::chrono::seconds elapsed(70);
    CHECK(Progress("trees", 200).describe(50, elapsed, false) == "trees: 25% after 0:01:10, 0:03:30 left");
    CHECK(Progress("trees", 200)
              .describe(50, elapsed, true)
              .starts_with("trees: [======                  ] 25%"));
    CHECK(Progress("trees", 200).describe(0, elapsed, false) == "trees: 0% after 0:01:10");
    CHECK(Progress("records", 0).describe(50, elapsed, true) == "records: 50 after 0:01:10");
}

TEST_CASE("slips of the hand get the nearest name", "[base]") {
    const std::vector<std::string> names = {"trans", "mob", "iea", "bin", "train", "report"};
    CHECK(cli::nearest_name("mbo", names) == "mob");
    CHECK(cli::nearest_name("MOB", names) == "mob");
    CHECK(cli::nearest_name("tarns", names) == "trans");
    CHECK(cli::nearest_name("transmissibility", names) == "trans");
    CHECK_FALSE(cli::nearest_name("contigs.fa", names));
    CHECK(cli::mistakes_t_for_threads({"mob", "-t", "8"}));
    CHECK(cli::mistakes_t_for_threads({"mob", "-t16"}));
    CHECK_FALSE(cli::mistakes_t_for_threads({"mob", "-t", "0.2", "-j", "8"}));
}
