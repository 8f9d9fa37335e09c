#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob::testing {
/// The bytes of a file. Throws if it cannot be read.
[[nodiscard]] std::string read_file(const std::string& path);

/// A fresh folder that is removed, with all in it, at the end of the scope.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    /// The full path of `name` in the folder; by default, of the folder itself.
    [[nodiscard]] std::string path(const std::string& name = "") const;
    /// Writes a file, making the folders in `name`, and returns its full path.
    std::string write(const std::string& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const;
    /// What the folder holds, hidden files too, sorted.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path folder_;
};
}  // namespace plasmob::testing
