#include "plasmob/io/mapped_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <map>
#include <mutex>
#include <new>
#include <system_error>

#include "plasmob/base/error.hpp"
#include "plasmob/io/unfinished_file.hpp"

namespace plasmob {
namespace {
struct Original {
    std::filesystem::path path;
    struct stat status;

    [[nodiscard]] bool was_overwritten() const {
        struct stat now{};
        return stat(path.c_str(), &now) == 0 && now.st_dev == status.st_dev && now.st_ino == status.st_ino &&
               (now.st_size != status.st_size || now.st_mtim.tv_sec != status.st_mtim.tv_sec ||
                now.st_mtim.tv_nsec != status.st_mtim.tv_nsec);
    }
};

struct Mappings {
    std::mutex mutex;
    std::map<const MappedFile*, Original> originals;
};

/// Made by the first MappedFile, and so outlives even a static one.
Mappings& mappings() {
    static Mappings all;
    return all;
}

void end_by_bus_error(int /*signal*/) {
    end_by_error(
        "a model file was overwritten or became unreadable while in use; replace models with mv, not cp, "
        "and run again");
}
}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path) {
    const std::lock_guard lock(mappings().mutex);
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) throw std::system_error(errno, std::generic_category());
    struct stat status{};
    const bool mappable = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    void* mapping = mappable ? mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : nullptr;
    const int error = errno;
    close(descriptor);
    if (mapping == MAP_FAILED && error == ENOMEM) throw std::bad_alloc();
    if (mapping == MAP_FAILED) throw std::system_error(error, std::generic_category());
    if (!mappable) return;
    // Where the kernel can, it then caches the file in huge pages, which later runs map far faster.
    madvise(mapping, status.st_size, MADV_HUGEPAGE);
    bytes_ = {static_cast<const char*>(mapping), static_cast<std::size_t>(status.st_size)};
    std::signal(SIGBUS, end_by_bus_error);
    mappings().originals.emplace(this, Original{path, status});
}

MappedFile::~MappedFile() {
    const std::lock_guard lock(mappings().mutex);
    mappings().originals.erase(this);
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void check_mapped_files() {
    const std::lock_guard lock(mappings().mutex);
    for (const auto& [file, original] : mappings().originals) {
        if (!original.was_overwritten()) continue;
        throw UserError(
            fmt::format("{} was overwritten while in use; replace models with mv, not cp, and run again",
                        original.path.string()));
    }
}
}  // namespace plasmob
