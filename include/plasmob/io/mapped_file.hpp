#pragma once
#include <filesystem>
#include <string_view>

namespace plasmob {
/// A file mapped into memory for reading. If it is cut short while in use, as `cp` does to what it replaces,
/// the program ends with an error.
class MappedFile {
public:
    /// What is not a regular file has no bytes. Throws std::system_error and std::bad_alloc.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    [[nodiscard]] std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

/// Throws UserError if a file that is mapped now has been written to, which would show through the mapping.
/// One that was renamed or removed is safe.
void check_mapped_files();
}  // namespace plasmob
