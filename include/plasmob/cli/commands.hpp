#pragma once
#include <vector>

#include "plasmob/cli/command.hpp"

namespace plasmob::cli {
/// Every subcommand, in the order that the help lists them.
[[nodiscard]] std::vector<Command> all_commands();

// Each subcommand is defined in the file of its name.
[[nodiscard]] Command trans_command();
[[nodiscard]] Command mob_command();
[[nodiscard]] Command train_command();
[[nodiscard]] Command eval_command();
[[nodiscard]] Command iea_command();
[[nodiscard]] Command bin_command();
[[nodiscard]] Command report_command();
}  // namespace plasmob::cli
