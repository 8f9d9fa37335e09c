#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/base/thread_pool.hpp"

namespace plasmob {
/// Lists the plasmids that were added to a model folder.
inline constexpr std::string_view added_manifest = "added.tsv";

struct ExtensionJob {
    std::vector<std::string> sequences;
    std::vector<std::string> labels;
    /// Empty for the shipped models.
    std::filesystem::path base;
    std::filesystem::path output;
};

/// Writes the models of the base, and the words and sketches of the plasmids, into the output folder: all or
/// nothing. The base is only read. Throws UsageError and UserError.
void extend(const ExtensionJob& job, ThreadPool& pool);
}  // namespace plasmob
