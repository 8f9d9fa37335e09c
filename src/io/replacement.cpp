#include "plasmob/io/replacement.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <deque>
#include <mutex>

#include "plasmob/base/error.hpp"

namespace plasmob {
namespace {
/// Moves the old file, if any, to `backup`. Without a backup the change is one atomic step.
bool replace(const Replacement& replacement, const char* backup) {
    const char* const destination = replacement.destination.c_str();
    if (backup != nullptr && std::rename(destination, backup) != 0 && errno != ENOENT) return false;
    if (!replacement.file) return unlink(destination) == 0 || errno == ENOENT;
    return std::rename(replacement.file->path(), destination) == 0;
}
}  // namespace

void replace_together(std::span<const Replacement> replacements) {
    // Nothing can fail after the last one, which therefore needs no backup.
    std::deque<UnfinishedFile> backups;
    for (std::size_t i = 0; i + 1 < replacements.size(); ++i)
        backups.emplace_back(replacements[i].destination.parent_path());

    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    const SignalPause pause;
    for (std::size_t step = 0; step < replacements.size(); ++step) {
        if (replace(replacements[step], step < backups.size() ? backups[step].path() : nullptr)) continue;
        const int error = errno;
        for (std::size_t i = 0; i <= step && i < backups.size(); ++i) {
            const char* const destination = replacements[i].destination.c_str();
            if (std::rename(backups[i].path(), destination) != 0 && i < step) unlink(destination);
        }
        throw UserError(fmt::format("cannot write {}: {}", replacements[step].destination.string(),
                                    std::generic_category().message(error)));
    }
}
}  // namespace plasmob
