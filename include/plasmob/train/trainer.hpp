#pragma once
#include <array>
#include <filesystem>
#include <string_view>

#include "plasmob/train/labelled_set.hpp"
#include "plasmob/train/settings.hpp"

namespace plasmob {
/// The kinds of model, each after those that it needs.
inline constexpr std::array<std::string_view, 11> model_kinds = {
    "trans",          "mob",         "markers", "words",    "frames", "mob-combiner",
    "trans-combiner", "chromosomes", "screen",  "sketches", "sites"};

struct TrainingJob {
    /// One of model_kinds, or `all`.
    std::string part;
    std::filesystem::path output;
    /// Where to keep the models of each fold for another run to reuse; empty to keep none.
    std::filesystem::path fold_cache;
    TrainingSettings settings;
    /// FASTA files of probes. With none, `all` keeps the folder's sites.model or takes the shipped one.
    std::vector<std::string> replicons = {};
    std::vector<std::string> orits = {};
};

/// Writes the models and `manifest.tsv` into the job's output folder. `all` leaves the screen out when the
/// set has no chromosomes. `sites` needs no set. A combiner needs its parts to be there already, from the
/// same set. Throws UserError.
void train(const TrainingJob& job, const LabelledSet& set, ThreadPool& pool);
}  // namespace plasmob
