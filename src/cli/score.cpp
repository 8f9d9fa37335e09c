#include "plasmob/base/error.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/cli/scoring_options.hpp"
#include "plasmob/scoring/score_files.hpp"

namespace plasmob::cli {
namespace {
struct Options {
    StreamOptions stream;
    ScoringOptions scoring;
    ScoringJob job;
    std::string format = "tsv";
    std::string backend = "lookup";
};

void run(Task task, Options options) {
    ScorerSettings settings = options.scoring.settings(task);
    ScoringJob& job = options.job;
    if (settings.signature_only && !job.genes.empty()) {
        throw UsageError("--signature-only searches for no genes, so it has none for --genes");
    }
    job.table = options.stream.output;
    if (options.format == "mob-typer") job.format = TableFormat::mob_typer;
    if (options.format == "plastrans") {
        job.format = TableFormat::plastrans;
        settings.screen = false;
    }
    if (options.backend == "torch") settings.backend = Backend::torch;
    if (job.format == TableFormat::mob_typer && !job.resistance_tables.empty())
        throw UsageError("--format mob-typer has no column for the genes of --amr");
    std::vector<std::string> tables = job.resistance_tables;
    tables.push_back(job.complete_ids);
    const SequenceInputs inputs = options.stream.inputs(tables, {job.genes, job.windows});
    ThreadPool pool(options.stream.threads);
    score_files(inputs, settings, job, pool);
}

Command with_options(Task task, Command command) {
    const auto options = std::make_shared<Options>();
    ScoringJob& job = options->job;
    options->stream.add_to(command);
    options->scoring.add_to(command, task);
    command.options.insert(
        command.options.end(),
        {{"--complete", "",
          "Every record is a whole molecule, as circles are anyway: no relaxase means non-mob",
          &job.all_complete},
         {"--complete-ids", "FILE", "These records are whole: one id a line, or Flye's or geNomad's table",
          &job.complete_ids},
         {"--genes", "FILE",
          task == Task::classify ? "Write the marker genes, replicons and oriTs here, as GFF3"
                                 : "Write the relaxase, T4CP and VirB4 hits here, as GFF3",
          &job.genes},
         {"--windows", "FILE", "Write the scores along each record here, as BED-like rows", &job.windows},
         {.names = "--window-size",
          .value_name = "N",
          .help = "The most bases in a row of --windows",
          .target = &job.longest_window,
          .minimum = 2 * fewest_usable_bases}});
    if (task == Task::classify) {
        command.options.push_back(mob_typer_format_option(options->format));
        command.options.push_back(
            {"--amr", "FILE",
             "List each record's genes from this table of AMRFinderPlus or ABRicate; may be repeated",
             &job.resistance_tables});
    }
    if (task == Task::trans) {
        command.options.insert(
            command.options.end(),
            {{"--format",
              "NAME",
              "plastrans is PlasTrans's CSV, without the screen",
              &options->format,
              {"tsv", "plastrans"}},
             {"--backend",
              "NAME",
              "torch runs the network of --signature-only dense in libtorch, slowly, as a check",
              &options->backend,
              {"lookup", "torch"}}});
    }
    command.run = [task, options] { run(task, *options); };
    return command;
}
}  // namespace

Command classify_command() {
    return with_options(
        Task::classify,
        {"classify",
         "Every answer for each record: its origin, and whether and how it can move",
         {"plasmob classify assembly.fa.gz -o calls.tsv", "plasmob classify genome.gbk --genes markers.gff3"},
         {},
         {}});
}

Command trans_command() {
    return with_options(Task::trans, {"trans",
                                      "Tell whether each plasmid contig is transmissible",
                                      {"plasmob trans contigs.fa.gz -o trans.tsv",
                                       "plasmob trans --signature-only --format plastrans -t 0.2 contigs.fa"},
                                      {},
                                      {}});
}

Command mob_command() {
    return with_options(Task::mob, {"mob",
                                    "Give each plasmid contig its relaxase (MOB) family",
                                    {"plasmob mob assembly.fa.gz -o mob.tsv",
                                     "plasmob mob --complete plasmids.fa --genes markers.gff3"},
                                    {},
                                    {}});
}
}  // namespace plasmob::cli
