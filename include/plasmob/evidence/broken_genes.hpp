#pragma once
#include "plasmob/evidence/marker_hit.hpp"

namespace plasmob {
/// Aligns the DNA round each partial match of a relaxase to its target again, through frameshifts and stops,
/// and where that finds more of the gene puts one hit in the place of its parts. Leaves the hits ranked.
void join_broken_genes(SequenceView bases, bool circular, MarkerEvidence& evidence);
}  // namespace plasmob
