#include "plasmob/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <htslib/bgzf.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <utility>
#include <vector>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/io/mapped_file.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/replacement.hpp"
#include "plasmob/io/unfinished_file.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t block_bytes = BGZF_BLOCK_SIZE;
/// Rows are compressed by one thread at a time, so speed matters more than the last few percent.
constexpr int compression_level = 2;

/// An output's place among those that are open at the same time.
class GroupMember {
public:
    GroupMember() {
        const std::lock_guard lock(group().mutex);
        ++group().open;
    }

    ~GroupMember() {
        if (finished_) return;
        const std::lock_guard lock(group().mutex);
        --group().open;
        group().waiting.clear();
    }

    GroupMember(const GroupMember&) = delete;
    GroupMember& operator=(const GroupMember&) = delete;

    /// A stream has no file in `replacement`.
    void finish(Replacement replacement) {
        const std::lock_guard lock(group().mutex);
        if (replacement.file) group().waiting.push_back(std::move(replacement));
        finished_ = true;
        if (--group().open == 0) replace_together(std::exchange(group().waiting, {}));
    }

private:
    struct Group {
        std::mutex mutex;
        std::size_t open = 0;
        std::vector<Replacement> waiting;
    };

    static Group& group() {
        static Group only;
        return only;
    }

    bool finished_ = false;
};
}  // namespace

struct OutputFile::State {
    std::string name;
    fs::path destination;
    std::unique_ptr<UnfinishedFile> unfinished;
    GroupMember member;
    int descriptor = -1;
    bool compressed = false;
    bool on_terminal = false;
    std::string pending;
    std::vector<char> block;

    ~State() {
        if (descriptor >= 0) close(descriptor);
    }

    [[noreturn]] void fail() const {
        const int error = errno;
        throw UserError(fmt::format("cannot write {}: {}", name, std::generic_category().message(error)));
    }

    int open_path(const std::string& path) {
        destination = follow_links(path);
        // Opening the name would start a redirected file afresh.
        if (const auto inherited = descriptor_named(destination)) return dup(*inherited);
        struct stat old{};
        const bool exists = stat(destination.c_str(), &old) == 0;
        if (!exists && errno != ENOENT) fail();
        if (exists && !S_ISREG(old.st_mode)) return open(destination.c_str(), O_WRONLY | O_CLOEXEC);
        if (exists && access(destination.c_str(), W_OK) != 0) fail();

        unfinished = std::make_unique<UnfinishedFile>(destination.parent_path());
        const mode_t mode = exists ? old.st_mode & 0777 : 0666;
        const int opened = open(unfinished->path(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        // Undoes the umask. Some file systems keep no permissions, which is no reason to stop.
        if (opened >= 0 && exists) fchmod(opened, mode);
        return opened;
    }

    void write_raw(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
            if (count >= 0) {
                bytes.remove_prefix(count);
            } else if (errno == EPIPE) {
                end_by_signal(SIGPIPE);
            } else if (errno == EAGAIN) {
                pollfd writable{descriptor, POLLOUT, 0};
                poll(&writable, 1, -1);
            } else if (errno != EINTR) {
                fail();
            }
        }
    }

    /// An empty block is BGZF's end marker.
    void write_block(std::string_view bytes) {
        block.resize(BGZF_MAX_BLOCK_SIZE);
        std::size_t size = block.size();
        if (bgzf_compress(block.data(), &size, bytes.data(), bytes.size(), compression_level) != 0) {
            throw UserError(fmt::format("cannot compress {}", name));
        }
        write_raw({block.data(), size});
    }

    void flush() {
        if (!pending.empty()) compressed ? write_block(pending) : write_raw(pending);
        pending.clear();
    }
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>()) {
    const bool standard = path.empty() || path == "-";
    state_->name = standard ? "standard output" : path;
    state_->descriptor = standard ? dup(STDOUT_FILENO) : state_->open_path(path);
    if (state_->descriptor < 0) state_->fail();
    state_->compressed = path.ends_with(".gz");
    state_->on_terminal = isatty(state_->descriptor) != 0;
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
    if (state_->on_terminal) log::status("");
    if (!state_->compressed && (bytes.size() >= block_bytes || state_->on_terminal)) {
        state_->flush();
        state_->write_raw(bytes);
        return;
    }
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, block_bytes - state_->pending.size());
        state_->pending += part;
        bytes.remove_prefix(part.size());
        if (state_->pending.size() == block_bytes) state_->flush();
    }
}

void OutputFile::commit() {
    state_->flush();
    if (state_->compressed) state_->write_block("");
    // A network file system may report a full disk only here.
    if (close(std::exchange(state_->descriptor, -1)) != 0) state_->fail();
    check_mapped_files();
    state_->member.finish({state_->destination, std::move(state_->unfinished)});
}
}  // namespace plasmob
