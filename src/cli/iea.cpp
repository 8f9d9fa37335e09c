#include <fmt/core.h>

#include <memory>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/iea/analysis.hpp"

namespace plasmob::cli {
namespace {
struct IeaOptions {
    StreamOptions stream;
    EntropySettings settings;
    unsigned table = code_11.number;
    ComparisonSettings comparison;
    std::string groups;
};

std::optional<ComparisonSettings> comparison_of(const IeaOptions& options) {
    ComparisonSettings comparison = options.comparison;
    if (comparison.labels_path.empty()) {
        if (options.groups.empty() && comparison.label_column.empty()) return std::nullopt;
        throw UsageError("--groups and --label-column need --compare LABELS");
    }
    if (!options.stream.shard.empty()) throw UsageError("--compare needs every record; leave out --shard");
    if (!options.groups.empty()) {
        for (const auto group : split(options.groups, ',')) comparison.groups.emplace_back(trim(group));
        if (comparison.groups.size() != 2 ||
            equal_ignoring_case(comparison.groups[0], comparison.groups[1])) {
            throw UsageError(
                fmt::format("--groups takes two different labels as A,B, not {}", excerpt(options.groups)));
        }
    }
    return comparison;
}

void run(const IeaOptions& options) {
    EntropySettings settings = options.settings;
    if (settings.genes.cds && !settings.genes.gff_path.empty())
        throw UsageError("--cds and --gff both say where the genes are; give one of them");
    const auto code = genetic_code(static_cast<int>(options.table));
    if (!code) {
        throw UsageError(fmt::format("--table {} is not among the genetic codes of prokaryotes: {}",
                                     options.table, known_genetic_codes));
    }
    settings.genes.code = *code;
    settings.comparison = comparison_of(options);
    settings.output_path = options.stream.output;
    settings.inputs = options.stream.inputs({settings.genes.gff_path, options.comparison.labels_path},
                                            {settings.counts_path});
    ThreadPool pool(options.stream.threads);
    measure_entropy(settings, pool);
}
}  // namespace

Command iea_command() {
    const auto options = std::make_shared<IeaOptions>();
    EntropySettings& settings = options->settings;
    Command command{
        .name = "iea",
        .summary = "Measure how evenly synonymous codons are used (codon entropy)",
        .examples = {"plasmob iea contigs.fa -o entropy.tsv", "plasmob iea contigs.fa --gff genes.gff",
                     "plasmob iea prokka.gff plasmid.gbk",
                     "plasmob iea --cds --pool genes.ffn --counts codons.tsv",
                     "plasmob iea plasmids.fa --compare labels.tsv"},
        .options = {},
        .run = [options] { run(*options); }};
    options->stream.add_to(command);
    command.options.insert(
        command.options.end(),
        {{"--cds", "", "Each record is one coding sequence, in frame; by default, plasmob finds the genes",
          &settings.genes.cds},
         {"--gff", "FILE", "Take the genes from this GFF3 file; one with ##FASTA may be the input itself",
          &settings.genes.gff_path},
         {"--table", "N",
          fmt::format("Genetic code, unless an annotation states its own; known are {}", known_genetic_codes),
          &options->table},
         {"--pool", "", "One row for each file instead of each record", &settings.pooled},
         {"--counts", "FILE", "Write the 64 codon counts of each row here", &settings.counts_path},
         {"--compare", "LABELS",
          "Instead of the rows, test two groups of them; LABELS is a table of id and label",
          &options->comparison.labels_path},
         {"--label-column", "NAME", "The column of LABELS that holds the labels",
          &options->comparison.label_column},
         {"--groups", "A,B", "The two labels to compare, in this order", &options->groups}});
    return command;
}
}  // namespace plasmob::cli
