#pragma once
#include <span>
#include <string>
#include <string_view>

/// A lineage is the names of taxa from the highest to the lowest, with semicolons between them.
namespace plasmob {
/// Without missing ranks, spaces round names, and prefixes such as GTDB's `g__`.
[[nodiscard]] std::string tidy_lineage(std::string_view text);

/// `Escherichia` of `Escherichia coli K-12`; empty for such as `rumen metagenome`.
[[nodiscard]] std::string genus_of(std::string_view host);

struct LineageVote {
    std::string_view lineage;
    unsigned weight = 0;
};

/// The lowest taxon of the heaviest lineage that holds at least `share` of all the weight; empty if none
/// does. `doubt` is further weight against that lineage's last name alone. Taxa are compared by name alone,
/// so lineages may differ in their ranks. The lineages are distinct.
[[nodiscard]] std::string_view common_taxon(std::span<const LineageVote> votes, float share, unsigned doubt);
}  // namespace plasmob
