#pragma once
#include <string>
#include <vector>

#include "plasmob/io/pipeline.hpp"
#include "plasmob/scoring/model_set.hpp"

namespace plasmob {
/// The files of `recon` besides its drafts. One whose name is empty is not read or written, but for the
/// table, which then goes to standard output.
struct ReconJob {
    std::string table;
    bool mob_typer_format = false;
    std::string members;
    std::string fasta_folder;
    std::vector<std::string> resistance_tables;
    std::string complete_ids;
};

/// Takes each input as one isolate, and writes a row for each of its plasmids, in the order of the inputs.
/// Holds one draft for each thread. Throws UsageError or UserError.
void recon_files(const SequenceInputs& inputs, const ScorerSettings& settings, const ReconJob& job,
                 ThreadPool& pool);
}  // namespace plasmob
