#pragma once
#include <span>
#include <string>
#include <string_view>

#include "plasmob/evidence/marker_search.hpp"
#include "plasmob/evidence/site_search.hpp"

namespace plasmob {
inline constexpr std::string_view gff_header = "##gff-version 3\n";

/// Appends a record's marker hits and sites as GFF3 features, from left to right. `length` is the record's,
/// and all places and strands are on the record as given.
void append_gene_rows(std::string& rows, std::string_view id, std::size_t length,
                      std::span<const MarkerHit> hits, std::string_view sample,
                      std::span<const SiteHit> sites = {});
}  // namespace plasmob
