#pragma once
#include <span>
#include <string>

#include "plasmob/report/summary.hpp"

namespace plasmob {
/// Neighbouring windows are merged so that a contig has no more segments than this.
inline constexpr std::size_t most_segments = 200;

/// Gives the listed contigs and plasmids their windows, genes and sites, from `--windows` and `--genes`
/// files. A contig whose id seems to stand for several records gets none. Throws UserError.
void add_tracks(Summary& summary, std::span<const std::string> window_files,
                std::span<const std::string> gene_files);
}  // namespace plasmob
