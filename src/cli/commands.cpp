#include "plasmob/cli/commands.hpp"

namespace plasmob::cli {
std::vector<Command> all_commands() {
    std::vector<Command> commands;
    commands.push_back(trans_command());
    commands.push_back(mob_command());
    commands.push_back(iea_command());
    commands.push_back(bin_command());
    commands.push_back(train_command());
    commands.push_back(eval_command());
    commands.push_back(report_command());
    return commands;
}
}  // namespace plasmob::cli
