#pragma once
#include <filesystem>
#include <string_view>

#include "plasmob/model/model_file.hpp"

namespace plasmob {
/// The folder that holds the running program, with links resolved.
[[nodiscard]] std::filesystem::path program_folder();

/// `requested`, or where that is empty the shipped models, found from the program's own place.
/// Throws UserError when there is no such folder.
[[nodiscard]] std::filesystem::path model_folder(const std::filesystem::path& requested);

/// A model of kind `trans` is the file `trans.model`.
[[nodiscard]] std::filesystem::path model_path(const std::filesystem::path& folder, std::string_view kind);
[[nodiscard]] ModelFile open_model(const std::filesystem::path& folder, std::string_view kind);
/// A broken link counts, so that it is an error and no reason to go on without the model.
[[nodiscard]] bool has_model(const std::filesystem::path& folder, std::string_view kind);
}  // namespace plasmob
