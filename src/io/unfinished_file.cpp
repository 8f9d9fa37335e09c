#include "plasmob/io/unfinished_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <climits>
#include <csignal>
#include <mutex>

#include "plasmob/base/error.hpp"

namespace plasmob {
namespace {
/// Static, since a signal handler can neither lock nor follow memory that another thread may free.
struct Slot {
    std::atomic<bool> in_use;
    std::array<char, PATH_MAX> path;
};
std::array<Slot, 64> slots;
std::mutex claiming;

void watch_signals() {
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2}) {
        struct sigaction action {};
        // A signal that is ignored, as under nohup, stays so.
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
        action.sa_handler = end_by_signal;
        sigaction(number, &action, nullptr);
    }
    // A file size limit then shows as a failed write.
    std::signal(SIGXFSZ, SIG_IGN);
}
}  // namespace

UnfinishedFile::UnfinishedFile(const std::filesystem::path& folder) {
    const std::lock_guard lock(claiming);
    watch_signals();
    while (slot_ < slots.size() && slots[slot_].in_use) ++slot_;
    if (slot_ == slots.size()) throw UserError("too many output files are open at once");
    // Containers and cluster nodes that share a folder may have the same process id.
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::string name = folder / fmt::format(".plasmob-{}-{}-{:x}.part", getpid(), slot_, now);
    if (name.size() >= PATH_MAX) throw UserError(fmt::format("the path {} is too long", folder.string()));
    name.copy(slots[slot_].path.data(), name.size());
    slots[slot_].path[name.size()] = '\0';
    slots[slot_].in_use = true;
}

UnfinishedFile::~UnfinishedFile() {
    unlink(path());
    slots[slot_].in_use = false;
}

const char* UnfinishedFile::path() const {
    return slots[slot_].path.data();
}

void end_by_signal(int signal) {
    for (const Slot& slot : slots) {
        if (slot.in_use) unlink(slot.path.data());
    }
    std::signal(signal, SIG_DFL);
    sigset_t only{};
    sigemptyset(&only);
    sigaddset(&only, signal);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    std::raise(signal);
    // The first process of a container is not ended by its own signals.
    _exit(128 + signal);
}
}  // namespace plasmob
