#include "plasmob/train/extend.hpp"

#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"

namespace plasmob::cli {
namespace {
struct Options {
    std::vector<std::string> files;
    std::vector<std::string> labels;
    std::string models;
    std::string output;
    unsigned threads = 1;
};

void run(const Options& options) {
    if (options.output.empty() || options.output == "-") throw UsageError("-o takes the name of a folder");
    const ExtensionJob job{files_or_standard_input(options.files), options.labels, options.models,
                           options.output};
    std::vector<std::string> inputs = job.sequences;
    inputs.append_range(job.labels);
    for (const std::string& path : inputs) check_readable(path);
    check_files(inputs, {(job.output / added_manifest).string(), (job.output / "manifest.tsv").string()});
    ThreadPool pool(options.threads);
    extend(job, pool);
}
}  // namespace

Command extend_command() {
    const auto options = std::make_shared<Options>();
    return {"extend",
            "Make a model folder that also knows your own plasmids",
            {"plasmob extend plasmids.fa -o my-models",
             "plasmob extend more.fa --labels hosts.tsv --models my-models -o my-models-2"},
            {{"FILE", "FILE", "Complete plasmids; - or none is standard input", &options->files},
             {"-o,--output", "DIR", "The folder for the models", &options->output, {}, true},
             {"--models", "DIR", "Build on these models instead of the shipped ones; they are only read",
              &options->models},
             {"-l,--labels", "FILE", "A table with id and any of mob, host and lineage; may be repeated",
              &options->labels},
             threads_option(options->threads)},
            [options] { run(*options); }};
}
}  // namespace plasmob::cli
