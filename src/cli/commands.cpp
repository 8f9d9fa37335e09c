#include "plasmob/cli/commands.hpp"

#include "plasmob/base/log.hpp"

namespace plasmob::cli {
namespace {
Command with_verbosity(Command command) {
    struct Flags {
        bool quiet = false;
        bool verbose = false;
    };
    const auto flags = std::make_shared<Flags>();
    command.options.push_back({"-q,--quiet", "", "Print only warnings and errors", &flags->quiet});
    command.options.push_back({"-v,--verbose", "", "Print details too", &flags->verbose});
    command.run = [flags, run = std::move(command.run)] {
        if (flags->quiet) log::set_verbosity(log::Verbosity::quiet);
        if (flags->verbose) log::set_verbosity(log::Verbosity::verbose);
        run();
    };
    return command;
}
}  // namespace

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const auto make :
         {classify_command, profile_command, recon_command, trans_command, mob_command, iea_command,
          bin_command, extend_command, train_command, eval_command, report_command, info_command}) {
        commands.push_back(with_verbosity(make()));
    }
    return commands;
}
}  // namespace plasmob::cli
