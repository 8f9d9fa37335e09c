#include "plasmob/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace plasmob::log {
namespace {
std::atomic<Verbosity> chosen = Verbosity::normal;
std::mutex writing;
bool status_shown = false;

void clear_status() {
    if (status_shown) std::fputs("\r\x1B[K", stderr);
    status_shown = false;
}

void write(spdlog::level::level_enum level, std::string_view message) {
    const std::lock_guard lock(writing);
    static spdlog::logger logger("plasmob", std::make_shared<spdlog::sinks::stderr_color_sink_st>());
    clear_status();
    logger.set_pattern(level == spdlog::level::info ? "%n: %v" : "%n: %^%l%$: %v");
    logger.log(level, spdlog::string_view_t(message.data(), message.size()));
}
}  // namespace

void set_verbosity(Verbosity verbosity) {
    chosen = verbosity;
}

bool interactive() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

void status(std::string_view line) {
    if (chosen == Verbosity::quiet || !interactive()) return;
    const std::lock_guard lock(writing);
    clear_status();
    if (!line.empty()) std::fwrite(line.data(), 1, line.size(), stderr);
    status_shown = !line.empty();
}

void detail(std::string_view message) {
    if (chosen == Verbosity::verbose) write(spdlog::level::info, message);
}

void info(std::string_view message) {
    if (chosen != Verbosity::quiet) write(spdlog::level::info, message);
}

void warning(std::string_view message) {
    write(spdlog::level::warn, message);
}

void error(std::string_view message) {
    write(spdlog::level::err, message);
}
}  // namespace plasmob::log
