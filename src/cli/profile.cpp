#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/cli/scoring_options.hpp"
#include "plasmob/profile/profile_files.hpp"

namespace plasmob::cli {
namespace {
struct Options {
    StreamOptions stream;
    ScoringOptions scoring;
};

void run(const Options& options) {
    const ScorerSettings settings = options.scoring.settings(Task::classify);
    const SequenceInputs inputs = options.stream.inputs();
    ThreadPool pool(options.stream.threads);
    profile_files(inputs, settings, options.stream.output, pool);
}
}  // namespace

Command profile_command() {
    const auto options = std::make_shared<Options>();
    Command command{"profile",
                    "For each sample, the share of each origin, and how much of its plasmid DNA can move",
                    {"plasmob profile gut.fa.gz soil.fa.gz -o profiles.tsv", "plasmob profile calls.tsv"},
                    {},
                    [options] { run(*options); }};
    options->stream.add_to(command);
    options->scoring.add_model_options(command, Task::classify);
    adapt_to_pooling(command, "Tables from classify, or sequences; - or none is standard input");
    return command;
}
}  // namespace plasmob::cli
