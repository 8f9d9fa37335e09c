#include "plasmob/io/folder_update.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/io/mapped_file.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, int error) {
    throw UserError(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(error)));
}
}  // namespace

FolderUpdate::FolderUpdate(fs::path folder) : folder_(std::move(folder)) {
    std::error_code error;
    made_folder_ = fs::create_directories(folder_, error);
    if (error)
        throw UserError(fmt::format("{}: cannot make the folder: {}", folder_.string(), error.message()));
    if (access(folder_.c_str(), W_OK | X_OK) != 0) fail_to_write(folder_, errno);
}

FolderUpdate::~FolderUpdate() {
    changes_.clear();
    // Fails, as it should, unless the folder is empty.
    if (made_folder_) rmdir(folder_.c_str());
}

Replacement& FolderUpdate::change_of(std::string_view name) {
    const fs::path path = folder_ / name;
    const auto known = std::ranges::find(changes_, path, &Replacement::destination);
    if (known != changes_.end()) return *known;
    const fs::file_status old = fs::symlink_status(path);
    if (fs::is_directory(old)) fail_to_write(path, EISDIR);
    if (fs::is_regular_file(old) && access(path.c_str(), W_OK) != 0) fail_to_write(path, errno);
    return changes_.emplace_back(Replacement{path, nullptr});
}

fs::path FolderUpdate::stage(std::string_view name) {
    Replacement& change = change_of(name);
    if (!change.file) change.file = std::make_unique<UnfinishedFile>(folder_);
    return change.file->path();
}

void FolderUpdate::remove(std::string_view name) {
    change_of(name).file.reset();
}

fs::path FolderUpdate::current(std::string_view name) const {
    const fs::path path = folder_ / name;
    const auto change = std::ranges::find(changes_, path, &Replacement::destination);
    return change != changes_.end() && change->file ? fs::path(change->file->path()) : path;
}

void FolderUpdate::commit() {
    check_mapped_files();
    for (const Replacement& change : changes_) {
        // Some file systems keep no permissions, which is no reason to stop.
        std::error_code ignored;
        const fs::file_status old = fs::symlink_status(change.destination, ignored);
        if (change.file && fs::is_regular_file(old))
            fs::permissions(change.file->path(), old.permissions(), ignored);
    }
    replace_together(changes_);
    changes_.clear();
}
}  // namespace plasmob
