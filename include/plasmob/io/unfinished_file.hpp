#pragma once
#include <cstddef>
#include <filesystem>

namespace plasmob {
/// A fresh hidden name in a folder. Whatever has that name is removed when this object goes, and when a
/// signal such as SIGINT, SIGTERM or SIGPIPE ends the program.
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

/// Removes every unfinished file, then lets `signal` end the program as it does by default.
void end_by_signal(int signal);
}  // namespace plasmob
