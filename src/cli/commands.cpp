#include "plasmob/cli/commands.hpp"

namespace plasmob::cli {
std::vector<Command> all_commands() {
    std::vector<Command> commands;
    return commands;
}
}  // namespace plasmob::cli
