#include "plasmob/base/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/log.hpp"

namespace plasmob {
namespace {
using namespace std::chrono_literals;

constexpr auto first_bar = 1000ms;
constexpr auto between_bars = 200ms;
constexpr auto between_lines = 30000ms;
constexpr std::size_t bar_width = 24;

std::string clock_time(std::int64_t seconds) {
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}
}  // namespace

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(total),
      interactive_(log::interactive()),
      next_report_(start_ + (interactive_ ? first_bar : between_lines)) {}

Progress::~Progress() {
    log::status("");
}

void Progress::advance(std::uint64_t amount) {
    const std::lock_guard lock(mutex_);
    done_ += amount;
    const auto now = Clock::now();
    if (now < next_report_) return;
    next_report_ = now + (interactive_ ? between_bars : between_lines);
    const auto line =
        describe(done_, std::chrono::duration_cast<std::chrono::seconds>(now - start_), interactive_);
    interactive_ ? log::status(line) : log::info(line);
}

std::string Progress::describe(std::uint64_t done, std::chrono::seconds elapsed, bool bar) const {
    if (total_ == 0) return fmt::format("{}: {} after {}", label_, done, clock_time(elapsed.count()));
    const double share = std::min(1.0, static_cast<double>(done) / total_);
    std::string line = label_ + ": ";
    if (bar)
        line += fmt::format("[{:<{}}] ", std::string(static_cast<std::size_t>(share * bar_width), '='),
                            bar_width);
    line += fmt::format("{}% after {}", static_cast<int>(share * 100), clock_time(elapsed.count()));
    if (share > 0)
        line += fmt::format(", {} left",
                            clock_time(static_cast<std::int64_t>(elapsed.count() * (1 - share) / share)));
    return line;
}
}  // namespace plasmob
