#pragma once
#include <span>
#include <string>

#include "plasmob/evidence/site_index.hpp"

namespace plasmob {
/// Indexes the probes of FASTA files, of which either list may be empty. A replicon's header is
/// `name|probe|accession`, or as PlasmidFinder or ABRicate write it; an oriT's is `family|accession`, in
/// either order. Throws UserError.
[[nodiscard]] ModelWriter train_sites(std::span<const std::string> replicon_paths,
                                      std::span<const std::string> orit_paths);
}  // namespace plasmob
