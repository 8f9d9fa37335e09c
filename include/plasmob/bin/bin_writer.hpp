#pragma once
#include "plasmob/bin/membership.hpp"
#include "plasmob/bin/pooling.hpp"
#include "plasmob/io/output_file.hpp"

namespace plasmob {
/// Writes a row for each bin to `bins` and, unless `members` is null, one for each of its contigs to that.
/// Commits neither.
void write_bins(const Membership& membership, const Contigs& contigs, const PoolingRules& rules,
                OutputFile& bins, OutputFile* members);
}  // namespace plasmob
