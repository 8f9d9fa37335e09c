#pragma once
#include <filesystem>
#include <memory>
#include <span>

#include "plasmob/io/unfinished_file.hpp"

namespace plasmob {
struct Replacement {
    std::filesystem::path destination;
    /// A complete file in the destination's folder, or null to remove the destination.
    std::unique_ptr<UnfinishedFile> file;
};

/// Makes all the replacements, in order, or throws UserError and leaves the old files. Signals wait for it.
void replace_together(std::span<const Replacement> replacements);
}  // namespace plasmob
