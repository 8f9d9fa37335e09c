#pragma once
#include <span>
#include <string>

#include "plasmob/cli/command.hpp"

namespace plasmob::cli {
/// plasmob(1), in roff. Nothing in it depends on the machine or the date.
[[nodiscard]] std::string man_page(std::span<const Command> commands);

/// A script for bash to source. It does not need the bash-completion package.
[[nodiscard]] std::string bash_completion(std::span<const Command> commands);
}  // namespace plasmob::cli
