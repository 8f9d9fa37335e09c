#include "plasmob/cli/scoring_options.hpp"

#include <fmt/core.h>

#include "plasmob/base/error.hpp"

namespace plasmob::cli {
void ScoringOptions::add_to(Command& command, std::optional<Task> task) {
    const std::string_view for_trans = "a score within T of 0.5";
    const std::string_view for_mob = "a lead of less than T over the second class";
    const std::string doubt = !task ? fmt::format("{} (trans) or {} (mob)", for_trans, for_mob)
                                    : std::string(task == Task::trans ? for_trans : for_mob);
    command.options.insert(
        command.options.end(),
        {{"-t,--threshold", "T",
          fmt::format("Call {} uncertain; by default, calls that remain are at least 85% right", doubt),
          &threshold},
         {"--signature-only", "",
          "The published method alone: no markers, homology or screen; -t is 0 by default",
          &signature_only}});
    add_model_options(command, task);
}

void ScoringOptions::add_model_options(Command& command, std::optional<Task> task) {
    command.options.push_back(
        {"--no-screen", "", "All input is plasmid DNA: do not judge its origin", &no_screen});
    command.options.push_back(models_option(models));
    if (task == Task::trans) return;
    command.options.push_back(
        {"--prior",
         "KIND",
         "MOB classes as common as in training (the default) or equal (under --signature-only)",
         &prior,
         {"natural", "equal"}});
}

ScorerSettings ScoringOptions::settings(Task task) const {
    const float highest = task == Task::trans ? 0.5F : 1.0F;
    if (threshold && !(*threshold >= 0 && *threshold <= highest)) {
        throw UsageError(fmt::format(
            "-t is the threshold, from 0 to {}, and not {}; the number of threads is -j or --threads",
            highest, *threshold));
    }
    if (task == Task::trans && !prior.empty())
        throw UsageError("--prior is for mob; trans always takes half and half");
    ScorerSettings settings{task, models, signature_only, !no_screen, std::nullopt, threshold};
    if (!prior.empty()) settings.prior = prior == "equal" ? Prior::equal : Prior::natural;
    return settings;
}

void adapt_to_pooling(Command& command, std::string_view files_help) {
    // A shard would hold only a part of each sum.
    std::erase_if(command.options, [](const Option& option) { return option.names == "--shard"; });
    for (Option& option : command.options) {
        if (option.names == "FILE") option.help = files_help;
    }
}

Option models_option(std::string& models) {
    return {"--models", "DIR", "Use the models that `plasmob train` wrote here instead of the shipped ones",
            &models};
}

Option mob_typer_format_option(std::string& target) {
    return {
        "--format", "NAME", "mob-typer is the table of MOB-suite's mob_typer", &target, {"tsv", "mob-typer"}};
}
}  // namespace plasmob::cli
