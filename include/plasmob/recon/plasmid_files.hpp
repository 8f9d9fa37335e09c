#pragma once
#include <filesystem>
#include <set>
#include <span>
#include <string>

namespace plasmob {
/// `plasmid_1` for the first.
[[nodiscard]] std::string plasmid_name(std::size_t index);

/// The folder of `--fasta`. Every member may throw UserError.
class PlasmidFiles {
public:
    /// Makes the folder. None of `other_files`, the run's inputs and tables, will be replaced or removed.
    PlasmidFiles(const std::filesystem::path& folder, std::span<const std::string> other_files);

    /// Writes a file for each text, and removes those of further plasmids that an earlier run gave the
    /// sample.
    void write(std::string_view sample, std::span<const std::string> texts) const;

private:
    [[nodiscard]] std::string checked_name(std::string_view sample, std::size_t index) const;

    std::filesystem::path folder_;
    std::set<std::filesystem::path> other_files_;
};
}  // namespace plasmob
