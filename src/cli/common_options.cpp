#include "plasmob/cli/common_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "plasmob/base/cpus.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob::cli {
namespace {
constexpr unsigned most_threads = 1024;

Shard parse_shard(const std::string& text) {
    if (text.empty()) return {};
    const auto parts = split(text, '/');
    const auto first = parse_number<std::size_t>(parts.front());
    const auto count = parse_number<std::size_t>(parts.back());
    if (parts.size() != 2 || !first || !count || *first < 1 || *first > *count) {
        throw UsageError(
            fmt::format("--shard takes I/N with I from 1 to N, such as 3/10, not {}", excerpt(text)));
    }
    return {*first, *count};
}

TopologyChoice parse_topology(const std::string& text) {
    if (text == "linear") return TopologyChoice::linear;
    return text == "circular" ? TopologyChoice::circular : TopologyChoice::automatic;
}

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second) {
    first.append_range(second);
    return first;
}
}  // namespace

Option threads_option(unsigned& threads) {
    threads = std::min(usable_cpus(), most_threads);
    return {.names = "-j,--threads",
            .value_name = "N",
            .help = "Threads; by default, the CPUs that this process may use",
            .target = &threads,
            .minimum = 1,
            .maximum = most_threads};
}

Option output_option(std::string& output) {
    return {"-o,--output", "FILE", "Write here instead of to standard output; .gz compresses", &output};
}

std::vector<std::string> files_or_standard_input(std::vector<std::string> files) {
    if (!files.empty()) return files;
    if (isatty(STDIN_FILENO) != 0) throw NoInput();
    return {"-"};
}

void StreamOptions::add_to(Command& command) {
    command.options.insert(
        command.options.end(),
        {{"FILE", "FILE",
          "FASTA, FASTQ, GFA, FASTG, GenBank, EMBL or GFF3, plain or compressed; - or none is standard input",
          &files},
         {"-i,--input", "FILE", "The same as FILE", &flagged_files},
         output_option(output),
         threads_option(threads),
         {"--sample", "NAME", "For the sample column; by default, the file's name without extensions",
          &sample},
         {"--shard", "I/N", "Take every Nth record, starting with the Ith (I from 1 to N)", &shard},
         {"--topology",
          "KIND",
          "Take every record as linear or circular; auto goes by the file's marks and by terminal repeats",
          &topology,
          {"auto", "linear", "circular"}}});
}

SequenceInputs StreamOptions::inputs(const std::vector<std::string>& further_inputs,
                                     const std::vector<std::string>& further_outputs) const {
    const Shard chosen = parse_shard(shard);
    const auto paths = files_or_standard_input(joined(flagged_files, files));
    for (const auto& path : paths) check_readable(path);
    check_files(joined(paths, further_inputs), joined({output.empty() ? "-" : output}, further_outputs));
    return {.paths = paths,
            .sample = sample,
            .shard = chosen,
            .names = distinct_sample_names(paths),
            .topology = parse_topology(topology)};
}
}  // namespace plasmob::cli
