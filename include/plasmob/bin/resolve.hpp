#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/bin/bin_list.hpp"

/// The steps of match_bins() that settle what a binner's result leaves open.
namespace plasmob {
/// For each line of `list`, the number in `ids` of its contig, or NameIndex::absent. If the list's columns
/// are not known, first puts the contigs in their place. Throws UserError when either column could hold them.
[[nodiscard]] std::vector<std::uint32_t> resolve_contigs(BinList& list, const NameIndex& ids);

/// Gives all parts of a contig that CONCOCT cut up the bin that most are in, as CONCOCT's own merge does; in
/// a tie, the first. `found` is from resolve_contigs(), and `bins` has a number for each line's bin.
void merge_cut_contigs(const BinList& list, const NameIndex& ids, std::span<const std::uint32_t> found,
                       std::span<std::uint32_t> bins);

/// For each of the list's distinct bin `names`, whether it is a real bin. Logs what was done with bin 0.
[[nodiscard]] std::vector<bool> real_bins(const BinList& list, const NameIndex& names);
}  // namespace plasmob
