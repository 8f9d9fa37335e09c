#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/cli/labelled_options.hpp"
#include "plasmob/cli/scoring_options.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/train/evaluation.hpp"

namespace plasmob::cli {
namespace {
struct Options {
    std::string task;
    LabelledOptions labelled;
    ScoringOptions scoring;
    std::string output;
    EvaluationSettings settings;
};

void run(const Options& options) {
    const ScorerSettings scorer =
        options.scoring.settings(options.task == "origin" ? Task::classify : task_named(options.task));
    if (scorer.task == Task::classify && (scorer.signature_only || !scorer.screen))
        throw UsageError(
            "origin is what the screen tells, and --signature-only and --no-screen leave that out");
    options.labelled.check(options.output.empty() ? "-" : options.output);
    OutputFile output(options.output);
    ThreadPool pool(options.labelled.threads);
    TableWriter table;
    evaluate(scorer, read_labelled_set(options.labelled.files, pool), options.settings, pool, table);
    output.write(table.rows());
    output.commit();
}
}  // namespace

Command eval_command() {
    const auto options = std::make_shared<Options>();
    Command command{
        "eval",
        "Measure models on labelled plasmids, by fragment length",
        {"plasmob eval mob held-out.fa --labels held-out.tsv --models my-models -o figures.tsv"},
        {{"TASK", "TASK", "Which answer to measure", &options->task, {"trans", "mob", "origin"}, true}},
        [options] { run(*options); }};
    options->labelled.add_to(command);
    options->scoring.add_to(command, std::nullopt);
    command.options.insert(command.options.end(), {output_option(options->output),
                                                   {.names = "--fragments",
                                                    .value_name = "N",
                                                    .help = "Fragments of each class and length band",
                                                    .target = &options->settings.fragments,
                                                    .minimum = 1,
                                                    .maximum = 1'000'000},
                                                   {"--seed", "N", "The same seed gives the same fragments",
                                                    &options->settings.seed}});
    return command;
}
}  // namespace plasmob::cli
