#include "plasmob/base/cpus.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

std::optional<unsigned> quota_of(const fs::path& group) {
    // No limit is `max` in version 2 and -1 in version 1.
    long long quota = 0;
    long long period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return (quota + period - 1) / period;
}
}  // namespace

std::optional<unsigned> cgroup_cpu_quota(const fs::path& root) {
    std::optional<unsigned> tightest;
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const auto fields = split(line, ':');
        if (fields.size() < 3) continue;
        if (!fields[1].empty() && !std::ranges::contains(split(fields[1], ','), "cpu")) continue;
        const fs::path mount = root / "sys/fs/cgroup" / (fields[1].empty() ? "" : "cpu");
        // In a container the group's own folder may be mounted as the top one.
        for (fs::path group = fs::path(fields[2].data()).relative_path();; group = group.parent_path()) {
            if (const auto quota = quota_of(mount / group))
                tightest = std::min(*quota, tightest.value_or(*quota));
            if (group.empty()) break;
        }
    }
    return tightest;
}

unsigned usable_cpus() {
    unsigned cpus = std::max(1U, std::thread::hardware_concurrency());
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cpus = CPU_COUNT(&allowed);
#endif
    return std::min(cpus, cgroup_cpu_quota("/").value_or(cpus));
}
}  // namespace plasmob
