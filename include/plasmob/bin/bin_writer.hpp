#pragma once
#include "plasmob/bin/membership.hpp"
#include "plasmob/bin/pooling.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/table_writer.hpp"

namespace plasmob {
/// One cell.
void write_deciding_contig(TableWriter& table, const BinCall& bin, const Contigs& contigs);

/// Whole rows of `--members`. `name` is the bin's.
void write_member_header(TableWriter& table);
void write_member(TableWriter& table, const Contig& contig, std::string_view name, const BinCall& bin,
                  const Contigs& contigs, Task task);

/// Writes a row for each bin to `bins` and, unless `members` is null, one for each of its contigs to that.
/// Commits neither.
void write_bins(const Membership& membership, const Contigs& contigs, const PoolingRules& rules,
                TableFormat format, OutputFile& bins, OutputFile* members);
}  // namespace plasmob
