#include "plasmob/base/error.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/labelled_options.hpp"
#include "plasmob/model/forest.hpp"
#include "plasmob/train/train_recon.hpp"
#include "plasmob/train/trainer.hpp"

namespace plasmob::cli {
namespace {
struct Options {
    LabelledOptions labelled;
    std::string part;
    std::string output;
    std::string fold_cache;
    TrainingSettings settings;
    std::vector<std::string> replicons;
    std::vector<std::string> orits;
};

Option count_option(std::string name, std::string help, unsigned& target, double least, double most) {
    return {.names = std::move(name),
            .value_name = "N",
            .help = std::move(help),
            .target = &target,
            .minimum = least,
            .maximum = most};
}

void run(const Options& options) {
    const TrainingJob job{options.part,     options.output,    options.fold_cache,
                          options.settings, options.replicons, options.orits};
    const bool needs_set = job.part != "sites";
    if (needs_set && options.labelled.files.sequences.empty()) throw UsageError("FILE is required");
    if (needs_set && options.labelled.files.labels.empty()) throw UsageError("--labels is required");
    options.labelled.check(std::filesystem::is_directory(job.output) ? (job.output / "manifest.tsv").string()
                                                                     : "");
    ThreadPool pool(options.labelled.threads);
    if (job.part == "recon") {
        const LabelledFiles& files = options.labelled.files;
        return train_recon(files.sequences, files.labels, job.output, job.settings, pool);
    }
    train(job, needs_set ? read_labelled_set(options.labelled.files, pool) : LabelledSet(), pool);
}
}  // namespace

Command train_command() {
    const auto options = std::make_shared<Options>();
    TrainingSettings& settings = options->settings;
    std::vector<std::string> parts = {"all"};
    parts.insert(parts.end(), model_kinds.begin(), model_kinds.end());
    parts.emplace_back("recon");
    Command command{"train",
                    "Train new models on labelled plasmids",
                    {"plasmob train all plasmids.fa --labels labels.tsv --genes markers.gff3 -o my-models",
                     "plasmob train mob plasmids.fa --labels labels.tsv --trees 500 -o my-models"},
                    {{"PART", "PART", "Which model to train", &options->part, parts, true}},
                    [options] { run(*options); }};
    options->labelled.add_to(command);
    // `sites` does without them.
    for (Option& option : std::span(command.options).subspan(1)) option.required = false;
    constexpr unsigned most_fragments = 100'000'000;
    command.options.insert(
        command.options.end(),
        {{"--genes", "FILE",
          "The marker genes: a table, or the --genes file of `mob --complete`; may be repeated",
          &options->labelled.files.genes},
         {"--replicons", "FILE", "sites: replicon probes, such as PlasmidFinder's; may be repeated",
          &options->replicons},
         {"--orits", "FILE", "sites: oriT probes; may be repeated", &options->orits},
         {"-o,--output", "DIR", "The folder for the models", &options->output, {}, true},
         {"--seed", "N", "The same seed and input give the same models", &settings.seed},
         count_option("--network-fragments", "trans: fragments of each class", settings.network_fragments, 1,
                      most_fragments),
         count_option("--forest-fragments", "mob: fragments of each class and length band",
                      settings.forest_fragments, 1, most_fragments),
         count_option("--trees", "mob: trees in each forest", settings.trees, 1, 5000),
         count_option("--leaves", "mob: the most leaves in a tree", settings.leaves, 2,
                      TreeNode::most_leaves),
         count_option("--combiner-fragments",
                      "Fragments for each combiner; the screen takes three times as many",
                      settings.combiner_fragments, 1, most_fragments),
         count_option("--word-megabytes", "words: the most that the table may take; 0 for no limit",
                      settings.word_megabytes, 0, 60'000),
         count_option("--chromosome-megabytes", "chromosomes: the same", settings.chromosome_megabytes, 0,
                      60'000),
         count_option("--folds", "Folds of groups on which combiners are fitted and checked", settings.folds,
                      2, 20),
         {"--fold-cache", "DIR", "Keep the folds' forests here, for a later run to reuse",
          &options->fold_cache}});
    return command;
}
}  // namespace plasmob::cli
