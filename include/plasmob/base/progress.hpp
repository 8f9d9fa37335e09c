#pragma once
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace plasmob {
/// Shows how far a long job has come: a bar on a terminal after a second, a plain line every half minute in a
/// log, and nothing under --quiet. Thread-safe.
class Progress {
public:
    /// With a `total` of 0, which means unknown, the count is shown instead of a share.
    Progress(std::string label, std::uint64_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Takes a lock and reads the clock: call it for a batch of work, not for each item.
    void advance(std::uint64_t amount = 1);

    /// The line that is shown, with or without a bar.
    [[nodiscard]] std::string describe(std::uint64_t done, std::chrono::seconds elapsed, bool bar) const;

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    std::uint64_t total_;
    bool interactive_;
    Clock::time_point start_ = Clock::now();
    std::mutex mutex_;
    std::uint64_t done_ = 0;
    Clock::time_point next_report_;
};
}  // namespace plasmob
