#pragma once
#include <cstdint>

#include "plasmob/io/table_writer.hpp"
#include "plasmob/scoring/scorer.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
struct EvaluationSettings {
    /// For each class and length band.
    unsigned fragments = 1000;
    std::uint64_t seed = 1;
};

/// Scores fragments of `set` by length band, and its whole plasmids, and writes one figure a row with the
/// header `band measure class at value`. Classes are drawn equally, and weighted by their groups in `set`
/// under the natural prior. The classes of `classify` are the origins. Throws UserError when the set has
/// nothing to score.
void evaluate(const ScorerSettings& scorer_settings, const LabelledSet& set,
              const EvaluationSettings& settings, ThreadPool& pool, TableWriter& table);
}  // namespace plasmob
