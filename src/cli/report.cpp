#include <memory>
#include <optional>

#include "plasmob/base/log.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/common_options.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/report/pages.hpp"
#include "plasmob/report/tracks.hpp"

namespace plasmob::cli {
namespace {
struct ReportOptions {
    std::vector<std::string> tables;
    std::vector<std::string> windows;
    std::vector<std::string> genes;
    std::string output;
    std::string multiqc;
    std::string title = "plasmob report";
    unsigned most_rows = 5000;
};

void run(const ReportOptions& options) {
    const auto tables = files_or_standard_input(options.tables);
    auto inputs = tables;
    inputs.append_range(options.windows);
    inputs.append_range(options.genes);
    check_files(inputs, {options.output.empty() ? "-" : options.output, options.multiqc});
    OutputFile page(options.output);
    std::optional<OutputFile> multiqc;
    if (!options.multiqc.empty()) multiqc.emplace(options.multiqc);

    Summary summary = summarise(without_repeated_files(tables), options.most_rows);
    add_tracks(summary, without_repeated_files(options.windows), without_repeated_files(options.genes));
    page.write(html_page(summary, options.title));
    if (multiqc) {
        if (!options.multiqc.ends_with("_mqc.json"))
            log::warning("MultiQC finds the --multiqc file only if its name ends in _mqc.json");
        multiqc->write(multiqc_content(summary));
        multiqc->commit();
    }
    page.commit();
}
}  // namespace

Command report_command() {
    const auto options = std::make_shared<ReportOptions>();
    return {.name = "report",
            .summary = "One self-contained HTML page of results",
            .examples = {"plasmob report calls.tsv profile.tsv plasmids.tsv -o report.html",
                         "plasmob report calls.tsv --windows windows.tsv --genes genes.gff -o report.html"},
            .options =
                {{"TABLE", "FILE",
                  "Tables from classify, profile, recon, trans, mob, bin or iea; - or none is standard input",
                  &options->tables},
                 output_option(options->output),
                 {"--windows", "FILE",
                  "A --windows file of classify, trans or mob, to draw along the contigs; may be repeated",
                  &options->windows},
                 {"--genes", "FILE", "A --genes file, likewise", &options->genes},
                 {"--multiqc", "FILE", "Also write custom content for MultiQC; name it NAME_mqc.json",
                  &options->multiqc},
                 {"--title", "TEXT", "The page's heading", &options->title},
                 {.names = "--max-rows",
                  .value_name = "N",
                  .help = "The most rows of each kind to list one by one; charts always count all",
                  .target = &options->most_rows,
                  .minimum = 1,
                  .maximum = 200'000}},
            .run = [options] { run(*options); }};
}
}  // namespace plasmob::cli
