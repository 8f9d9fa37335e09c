#pragma once
#include <optional>
#include <string>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/iea/comparison.hpp"
#include "plasmob/iea/gene_source.hpp"
#include "plasmob/io/pipeline.hpp"

namespace plasmob {
struct EntropySettings {
    SequenceInputs inputs;
    GeneSettings genes;
    /// One row for each input, named as its sample, instead of one for each record.
    bool pooled = false;
    /// Empty for standard output.
    std::string output_path;
    /// Where the codon counts of each row go, unless empty.
    std::string counts_path;
    /// Replaces the rows in the output by a comparison of two groups of them.
    std::optional<ComparisonSettings> comparison;
};

/// Measures the codon entropy of the inputs, writes the tables and logs a summary. Throws UserError.
void measure_entropy(const EntropySettings& settings, ThreadPool& pool);
}  // namespace plasmob
