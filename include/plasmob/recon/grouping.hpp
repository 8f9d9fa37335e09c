#pragma once
#include <span>
#include <vector>

#include "plasmob/recon/isolate.hpp"
#include "plasmob/recon/recon_model.hpp"

namespace plasmob {
/// From this chance on, a contig is taken for plasmid DNA.
inline constexpr float least_plasmid_chance = 0.45F;
/// Shorter contigs join the groups that longer ones have formed, unless they hold a relaxase or a replicon.
inline constexpr std::size_t shortest_founder = 1000;

struct Plasmid {
    /// In no other plasmid but as a repeat. Longest first.
    std::vector<ContigNumber> contigs;
    /// Contigs that the graph puts between those. The chromosome or other plasmids may hold them too.
    std::vector<ContigNumber> repeats = {};
    /// Genes that would change its mobility lie on other contigs that may well be its own.
    bool may_lack_transfer_genes = false;
};

/// For each contig, the chance that it is plasmid DNA, from the rows of origin_features(). The origin that a
/// whole molecule has by itself stands, unless that is `uncertain`.
[[nodiscard]] std::vector<float> plasmid_chances(const Draft& draft, const FeatureTable& features,
                                                 const BoostedTrees& model);

/// The contigs that are plasmid DNA by `chances`.
[[nodiscard]] std::vector<ContigNumber> plasmid_contigs(std::span<const float> chances);

/// Groups them, longest plasmid first. They must have their plasmid answers.
[[nodiscard]] std::vector<Plasmid> group_contigs(const Draft& draft, const Isolate& isolate,
                                                 std::span<const float> chances,
                                                 const BoostedTrees& pair_model);
}  // namespace plasmob
