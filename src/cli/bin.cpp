#include <filesystem>
#include <memory>
#include <tuple>

#include "plasmob/bin/bin_writer.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/cli/scoring_options.hpp"
#include "plasmob/scoring/call_source.hpp"

namespace plasmob::cli {
namespace {
struct BinOptions {
    StreamOptions stream;
    ScoringOptions scoring;
    std::string bins;
    BinColumns columns;
    std::string zero;
    std::string task;
    bool complete = false;
    std::string members;
    std::string format = "tsv";
};

/// With no other input, the files in a folder of bins are the contigs, and the folder is their sample.
void take_contigs_from_folder(StreamOptions& stream, const std::string& folder,
                              const std::vector<std::string>& files) {
    std::error_code ignored;
    const bool nothing_piped = std::filesystem::is_character_file("/dev/stdin", ignored);
    if (!stream.files.empty() || !stream.flagged_files.empty() || !nothing_piped) return;
    stream.files = files;
    if (stream.sample.empty()) stream.sample = std::filesystem::canonical(folder).filename();
}

void run(BinOptions& options) {
    if (options.complete && options.scoring.signature_only)
        throw UsageError("--complete needs the search for genes, which --signature-only leaves out");
    const auto format = options.format == "mob-typer" ? TableFormat::mob_typer : TableFormat::tsv;
    if (format == TableFormat::mob_typer) {
        if (!options.task.empty() && options.task != "classify")
            throw UsageError("--format mob-typer needs --task classify");
        options.task = "classify";
    }
    const auto settings =
        options.scoring.settings(options.task.empty() ? Task::mob : task_named(options.task));
    std::error_code ignored;
    const bool folder = std::filesystem::is_directory(options.bins, ignored);
    const auto bin_inputs = folder ? bin_files(options.bins) : std::vector{options.bins};
    if (folder) take_contigs_from_folder(options.stream, options.bins, bin_inputs);
    const auto inputs = options.stream.inputs(bin_inputs, {options.members});

    BinList list = folder ? read_bin_folder(options.bins) : read_bin_table(options.bins, options.columns);
    if (!options.zero.empty()) list.zero = options.zero == "bin" ? ZeroBin::bin : ZeroBin::unbinned;
    OutputFile output(options.stream.output);
    std::optional<OutputFile> members;
    if (!options.members.empty()) members.emplace(options.members);

    ThreadPool pool(options.stream.threads);
    // Contigs that are in no bin need no scores.
    const auto make_filter = [&] {
        return [ids = wanted_ids(list),
                whole = options.complete ? lone_ids(list) : NameIndex()](std::string_view id) {
            using enum CallSource::Handling;
            return whole.find(id) ? score_as_complete : ids.find(id) ? score : skip;
        };
    };
    const std::string_view task_option = format == TableFormat::mob_typer ? "--format" : "--task";
    CallSource source{settings, options.task.empty() ? "" : task_option, make_filter};
    Contigs contigs;
    source.read(inputs, pool, [&](auto id, auto sample, const Call& call) { contigs.add(id, sample, call); });
    contigs.finish();
    if (options.complete && source.settings.signature_only)
        throw UserError("--complete needs a table with genes in it; make it again without --signature-only");
    // The options must also suit the task of a table.
    std::ignore = options.scoring.settings(source.settings.task);
    const PoolingRules rules = {.task = source.settings.task,
                                .cutoffs = ModelSet(settings.models).cutoffs(source.settings),
                                .threshold_chosen = settings.threshold.has_value(),
                                .complete = options.complete,
                                .screen = settings.screen};
    write_bins(match_bins(std::move(list), contigs), contigs, rules, format, output,
               members ? &*members : nullptr);
    if (members) members->commit();
    output.commit();
}
}  // namespace

Command bin_command() {
    const auto options = std::make_shared<BinOptions>();
    Command command = {
        .name = "bin",
        .summary = "One call for each bin of contigs, from their sequences or from a table of their calls",
        .examples = {"plasmob bin -i contigs.fa -b bins.tsv -o bins.mob.tsv",
                     "plasmob classify contigs.fa | plasmob bin -b metabat_bins/"},
        .options =
            {{.names = "-b,--bins",
              .value_name = "FILE|DIR",
              .help = "A binner's table of contigs and bins, or a folder with a FASTA file for each bin",
              .target = &options->bins,
              .required = true},
             {"--contig-column", "NAME|N", "The bin table's column of contigs", &options->columns.contig},
             {"--bin-column", "NAME|N", "The bin table's column of bins", &options->columns.bin},
             {"--zero",
              "WORD",
              "What bin 0 is; by default, as in the binner that the table seems to be from",
              &options->zero,
              {"bin", "unbinned"}},
             {"--task",
              "WORD",
              "What to call; by default that of the table, and mob for sequences",
              &options->task,
              {"mob", "trans", "classify"}},
             {"--complete", "", "Each bin is a whole plasmid, so no relaxase means non-mob",
              &options->complete},
             mob_typer_format_option(options->format),
             {"--members", "FILE", "Also list each binned contig with its bin's call", &options->members}},
        .run = [options] { run(*options); }};
    options->stream.add_to(command);
    options->scoring.add_to(command, std::nullopt);
    adapt_to_pooling(command,
                     "Tables from classify, trans or mob, or sequences; - or none is standard input");
    return command;
}
}  // namespace plasmob::cli
