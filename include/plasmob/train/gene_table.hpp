#pragma once
#include <string>

#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// Adds to `set` the marker genes in a table, or the sure ones in the `--genes` file of `mob --complete`.
/// Genes of sequences that are not in the set are passed over. Throws UserError.
void read_gene_table(const std::string& path, LabelledSet& set);

/// The protein of a gene, with X for a stop.
[[nodiscard]] std::string protein_of(const LabelledSequence& sequence, const LabelledGene& gene);
}  // namespace plasmob
