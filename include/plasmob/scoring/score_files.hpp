#pragma once
#include <string>

#include "plasmob/calls/call_table.hpp"
#include "plasmob/io/pipeline.hpp"
#include "plasmob/scoring/scorer.hpp"

namespace plasmob {
/// What `classify`, `trans` and `mob` do besides scoring. A file whose name is empty is not read or written,
/// but for the table, which then goes to standard output.
struct ScoringJob {
    std::string table;
    TableFormat format = TableFormat::tsv;
    bool all_complete = false;
    std::string complete_ids;
    /// With any, the table ends with the genes that they list on each record.
    std::vector<std::string> resistance_tables;
    std::string genes;
    std::string windows;
    unsigned longest_window = 2000;
};

/// Writes one row for each record, in order, and logs a summary. Throws UserError.
void score_files(const SequenceInputs& inputs, const ScorerSettings& settings, const ScoringJob& job,
                 ThreadPool& pool);
}  // namespace plasmob
