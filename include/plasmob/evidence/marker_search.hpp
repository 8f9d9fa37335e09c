#pragma once
#include <array>
#include <string_view>
#include <vector>

#include "plasmob/calls/call.hpp"
#include "plasmob/evidence/alignment.hpp"
#include "plasmob/evidence/marker_index.hpp"

namespace plasmob {
/// MOBFinder's limit for a sure hit. Ours for any that is reported, so that confidence alone tells the sure
/// ones.
inline constexpr double largest_reported_e_value = 1e-10;

struct MarkerHit {
    Marker marker;
    /// Points into the index.
    std::string_view reference;
    /// The aligned bases, on the forward strand. Across the origin, `end` is past the sequence's length.
    Interval place;
    bool reverse = false;
    /// Of the reference domain.
    float coverage = 0;
    float bits = 0;
    double e_value = 0;
    /// The two sides of the alignment, without gaps. The second points into the index.
    std::string protein;
    std::string_view reference_protein;

    /// Worked out on demand, since it costs more than finding the hit.
    [[nodiscard]] float identity() const { return identity_of(protein, reference_protein); }
};

struct MarkerEvidence {
    std::vector<MarkerHit> hits;
    /// For each gene, of matches too faint to report as well.
    std::array<float, gene_count> best_bits{};

    void merge(const MarkerEvidence& other);
};

/// MOBFinder's confidence in a hit, rounded as it is printed.
[[nodiscard]] float confidence_of(double coverage, double bits);

/// Finds the markers whose middle the translation owns: seeds, then extension without gaps, then alignment to
/// the best few references. References that stand for `left_out_group` alone are not used.
[[nodiscard]] MarkerEvidence find_markers(const MarkerIndex& index, const Translation& translation,
                                          std::uint32_t left_out_group = no_group);
}  // namespace plasmob
