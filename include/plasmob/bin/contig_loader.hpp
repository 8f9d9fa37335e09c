#pragma once
#include <optional>
#include <string>

#include "plasmob/bin/bin_list.hpp"
#include "plasmob/bin/contigs.hpp"
#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/pipeline.hpp"
#include "plasmob/scoring/scorer.hpp"

namespace plasmob {
struct LoadedContigs {
    Contigs contigs;
    /// As asked for, but with the task and the method that made the calls of any tables.
    ScorerSettings settings;
};

/// Gets a call for each contig of `inputs`: from the rows of `trans` or `mob` tables, or by scoring those
/// sequences that `list` may name. Unless `task_chosen`, the task is that of the tables.
/// Throws UserError when the inputs disagree with `settings` or with one another.
[[nodiscard]] LoadedContigs load_contigs(const SequenceInputs& inputs, const BinList& list,
                                         const ScorerSettings& settings, bool task_chosen, ThreadPool& pool);
}  // namespace plasmob
