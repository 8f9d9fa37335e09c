#pragma once
#include <filesystem>
#include <optional>

namespace plasmob {
/// The CPUs that this process may keep busy: those of its affinity mask, or fewer under a cgroup quota.
[[nodiscard]] unsigned usable_cpus();

/// The tightest CPU quota, rounded up, of this process's cgroups (version 1 or 2) and those above them, as
/// told by proc/self/cgroup and sys/fs/cgroup under `root`.
[[nodiscard]] std::optional<unsigned> cgroup_cpu_quota(const std::filesystem::path& root);
}  // namespace plasmob
