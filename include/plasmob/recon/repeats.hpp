#pragma once
#include "plasmob/recon/grouping.hpp"

namespace plasmob {
/// Gives each plasmid the short contigs that lie between its own in the graph, and that are deep enough to be
/// in it as well as wherever else they are.
void add_repeats(const Draft& draft, const Isolate& isolate, std::span<const float> chances,
                 std::span<Plasmid> plasmids);
}  // namespace plasmob
