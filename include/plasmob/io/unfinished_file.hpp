#pragma once
#include <cstddef>
#include <filesystem>
#include <string_view>

namespace plasmob {
/// A fresh hidden name in a folder. Whatever has that name is removed when this object goes, and when a
/// signal, a crash or end_by_error() ends the program.
class UnfinishedFile {
public:
    /// Creates nothing. Throws UserError when too many are open at once.
    explicit UnfinishedFile(const std::filesystem::path& folder);
    ~UnfinishedFile();
    UnfinishedFile(const UnfinishedFile&) = delete;
    UnfinishedFile& operator=(const UnfinishedFile&) = delete;

    [[nodiscard]] const char* path() const;

private:
    std::size_t slot_ = 0;
};

/// While this lives, a signal that would end the program waits. Only one at a time.
class SignalPause {
public:
    SignalPause();
    ~SignalPause();
    SignalPause(const SignalPause&) = delete;
    SignalPause& operator=(const SignalPause&) = delete;
};

/// Removes every unfinished file, then lets `signal` end the program as it does by default.
[[noreturn]] void end_by_signal(int signal);

/// Removes every unfinished file, prints an error and exits 1, for where nothing may be thrown or allocated.
[[noreturn]] void end_by_error(std::string_view message);
}  // namespace plasmob
