#pragma once
#include <cstddef>
#include <string_view>

#include "plasmob/iea/codon_usage.hpp"
#include "plasmob/io/gff_reader.hpp"

namespace plasmob {
/// GFF files list the parts of a gene in any order, and among those of others.
enum class PartOrder { any, as_read };

/// Adds to `usage` the genes that `sequence` places on `bases`, each under the code that it states or else
/// `default_code`, and returns the number of pseudogenes, which are left out. The parts of a gene are joined
/// before codons are read. Throws UserError, naming `file_name`, for a gene that does not fit or an unknown
/// code.
std::size_t add_annotated_genes(const AnnotatedSequence& sequence, PartOrder order,
                                std::string_view file_name, SequenceView bases,
                                const GeneticCode& default_code, CodonUsage& usage);
}  // namespace plasmob
