#pragma once
#include <string_view>

/// Messages for people, on standard error. Thread-safe.
namespace plasmob::log {
enum class Verbosity { quiet, normal, verbose };

/// `quiet` leaves warnings and errors; `verbose` adds details.
void set_verbosity(Verbosity verbosity);

/// Whether a person is watching: standard error is a terminal that can redraw a line.
[[nodiscard]] bool interactive();
/// Draws a line that the next status or message replaces; empty clears it. Only when interactive.
void status(std::string_view line);

void detail(std::string_view message);
void info(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);
}  // namespace plasmob::log
