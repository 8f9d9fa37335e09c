#include "plasmob/io/unfinished_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <climits>
#include <csignal>
#include <mutex>
#include <tuple>

#include "plasmob/base/error.hpp"

namespace plasmob {
namespace {
/// Static, since a signal handler can neither lock nor follow memory that another thread may free.
struct Slot {
    std::atomic<bool> in_use;
    std::array<char, PATH_MAX> path;
};
std::array<Slot, 128> slots;
std::mutex claiming;

/// One of these, or else the number of a signal that waits for a pause to end.
enum : int { running = 0, paused = -1, ending = -2 };
std::atomic<int> phase = running;

void remove_unfinished_files() {
    for (const Slot& slot : slots) {
        if (slot.in_use) unlink(slot.path.data());
    }
}

[[noreturn]] void wait_for_the_end() {
    while (true) pause();
}

// A mask would not do for a pause: the signal would go to another thread.
void end_unless_paused(int signal) {
    int before = phase;
    while (before <= running && !phase.compare_exchange_weak(before, before == paused ? signal : ending)) {
    }
    if (before == running) end_by_signal(signal);
}

void watch(int signal, void (*handler)(int)) {
    struct sigaction action{};
    // A signal that is ignored, as under nohup, stays so.
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
}

void watch_signals() {
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM,
                             SIGVTALRM, SIGPROF, SIGIO, SIGPWR})
        watch(signal, end_unless_paused);
    for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS}) watch(signal, end_by_signal);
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

SignalPause::SignalPause() {
    if (int before = running; !phase.compare_exchange_strong(before, paused)) wait_for_the_end();
}

SignalPause::~SignalPause() {
    if (int before = paused; !phase.compare_exchange_strong(before, running)) end_by_signal(before);
}

void end_by_error(std::string_view message) {
    // Several threads may fail at once.
    static std::atomic_flag reported;
    if (reported.test_and_set()) wait_for_the_end();
    remove_unfinished_files();
    for (const std::string_view part :
         {std::string_view("plasmob: error: "), message, std::string_view("\n")})
        std::ignore = write(STDERR_FILENO, part.data(), part.size());
    _exit(1);
}

void end_by_signal(int signal) {
    remove_unfinished_files();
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
