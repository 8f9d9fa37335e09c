#pragma once
#include <string_view>
#include <vector>

#include "plasmob/cli/command.hpp"

namespace plasmob::cli {
inline constexpr std::string_view program_summary =
    "Tells whether a plasmid contig can move between bacteria, and by which relaxase family";

/// Every subcommand, in the order that the help lists them.
[[nodiscard]] std::vector<Command> all_commands();

// classify, trans and mob are defined in score.cpp, and each of the others in the file of its name.
[[nodiscard]] Command classify_command();
[[nodiscard]] Command profile_command();
[[nodiscard]] Command recon_command();
[[nodiscard]] Command trans_command();
[[nodiscard]] Command mob_command();
[[nodiscard]] Command train_command();
[[nodiscard]] Command extend_command();
[[nodiscard]] Command eval_command();
[[nodiscard]] Command iea_command();
[[nodiscard]] Command bin_command();
[[nodiscard]] Command report_command();
[[nodiscard]] Command info_command();
}  // namespace plasmob::cli
