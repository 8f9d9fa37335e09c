#pragma once
#include <string>
#include <vector>

#include "plasmob/cli/command.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/pipeline.hpp"

namespace plasmob::cli {
/// `-j`. Sets `threads` to the CPUs that the process may use.
[[nodiscard]] Option threads_option(unsigned& threads);

/// `-o`.
[[nodiscard]] Option output_option(std::string& output);

/// `files`, or standard input if there are none. Throws NoInput when that is a terminal.
[[nodiscard]] std::vector<std::string> files_or_standard_input(std::vector<std::string> files);

/// The options of every subcommand that reads sequences and writes a table.
struct StreamOptions {
    std::vector<std::string> files;
    std::vector<std::string> flagged_files;
    std::string output;
    std::string sample;
    std::string shard;
    std::string topology = "auto";
    unsigned threads = 1;

    /// FILE..., -i, -o, -j, --sample, --shard and --topology.
    void add_to(Command& command);

    /// Checks the files before any work starts: all inputs exist, and no output is an input or another
    /// output. Empty names in the two lists are ignored. Throws UsageError or UserError.
    [[nodiscard]] SequenceInputs inputs(const std::vector<std::string>& further_inputs = {},
                                        const std::vector<std::string>& further_outputs = {}) const;
};
}  // namespace plasmob::cli
