#pragma once
#include <filesystem>
#include <string_view>
#include <vector>

#include "plasmob/io/replacement.hpp"

namespace plasmob {
/// Changes some files of a folder, all together or not at all, and keeps the others. Until commit(), and
/// after an error or a signal, the folder is as it was. Every member may throw UserError.
///
/// The files are swapped, and never the folder, which may be a mount point, a link or a shell's `.`.
class FolderUpdate {
public:
    /// Makes the folder if there is none, and refuses one that cannot be written.
    explicit FolderUpdate(std::filesystem::path folder);
    ~FolderUpdate();
    FolderUpdate(const FolderUpdate&) = delete;
    FolderUpdate& operator=(const FolderUpdate&) = delete;

    /// Where to write what will be `name`, which must be done before commit(); the same path each time.
    /// Refuses a write-protected file. A symbolic link is replaced, since it may lead into another folder.
    std::filesystem::path stage(std::string_view name);
    /// Has commit() remove `name`, if it is there.
    void remove(std::string_view name);
    /// Where to read `name` as it will be: the staged file, or else the folder's own.
    [[nodiscard]] std::filesystem::path current(std::string_view name) const;

    void commit();

private:
    Replacement& change_of(std::string_view name);

    std::filesystem::path folder_;
    bool made_folder_ = false;
    std::vector<Replacement> changes_;
};
}  // namespace plasmob
