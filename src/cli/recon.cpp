#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/cli/scoring_options.hpp"
#include "plasmob/recon/recon_files.hpp"

namespace plasmob::cli {
namespace {
struct Options {
    StreamOptions stream;
    ScoringOptions scoring;
    ReconJob job;
    std::string format = "tsv";
};

void run(Options options) {
    const ScorerSettings settings = options.scoring.settings(Task::classify);
    ReconJob& job = options.job;
    job.table = options.stream.output;
    job.mob_typer_format = options.format == "mob-typer";
    if (job.mob_typer_format && !job.resistance_tables.empty())
        throw UsageError("--format mob-typer has no column for the genes of --amr");
    std::vector<std::string> tables = job.resistance_tables;
    tables.push_back(job.complete_ids);
    const SequenceInputs inputs = options.stream.inputs(tables, {job.members});
    ThreadPool pool(options.stream.threads);
    recon_files(inputs, settings, job, pool);
}
}  // namespace

Command recon_command() {
    const auto options = std::make_shared<Options>();
    ReconJob& job = options->job;
    Command command{"recon",
                    "Find the plasmids in each isolate's draft, and whether they and their genes can move",
                    {"plasmob recon assembly.gfa --amr amrfinder.tsv --fasta plasmids",
                     "plasmob recon drafts/*.gfa --members members.tsv -o plasmids.tsv"},
                    {},
                    [options] { run(*options); }};
    options->stream.add_to(command);
    options->scoring.add_to(command, Task::classify);
    // Grouping rests on the screen's scores and on the markers, which the signatures alone do not give.
    std::erase_if(command.options, [](const Option& option) { return option.names == "--signature-only"; });
    adapt_to_pooling(command,
                     "One for each isolate: GFA or FASTG, or else FASTA; - or none is standard input");
    command.options.insert(
        command.options.end(),
        {{"--amr", "FILE",
          "List each plasmid's genes from this table of AMRFinderPlus or ABRicate; may be repeated",
          &job.resistance_tables},
         {"--members", "FILE", "Write a row for each contig of each plasmid here", &job.members},
         {"--fasta", "DIR", "Write each plasmid's contigs here, as SAMPLE.plasmid_N.fa", &job.fasta_folder},
         {"--complete-ids", "FILE", "These contigs are whole: one id a line, or Flye's assembly_info.txt",
          &job.complete_ids},
         mob_typer_format_option(options->format)});
    return command;
}
}  // namespace plasmob::cli
