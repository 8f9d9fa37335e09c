#include "plasmob/cli/commands.hpp"

namespace plasmob::cli {
std::vector<Command> all_commands() {
    std::vector<Command> commands;
    commands.push_back(iea_command());
    return commands;
}
}  // namespace plasmob::cli
