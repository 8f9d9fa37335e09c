#pragma once
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/calls/call.hpp"
#include "plasmob/evidence/alignment.hpp"
#include "plasmob/evidence/score_matrix.hpp"

namespace plasmob {
/// MOBFinder's limit for a sure hit. Ours for any that is reported, so that confidence alone tells the sure
/// ones.
inline constexpr double largest_reported_e_value = 1e-10;
inline constexpr double largest_faint_e_value = 1e-3;
/// A gene that a stop cuts short of this much of its domain is truncated.
inline constexpr float least_whole_coverage = 0.7F;

/// What a sequence is aligned to: a reference domain or a family's profile. The views point into a model.
struct MarkerTarget {
    Gene gene = Gene::mobb;
    std::string_view name;
    /// For a profile, its consensus.
    std::string_view protein;
    /// Of all the targets that were searched with it.
    std::size_t searched_residues = 0;
    std::optional<ScoreMatrix> profile = {};
    /// The mating-pair type of a VirB4, if known.
    std::string_view mpf = {};
};

struct MarkerHit {
    Marker marker;
    MarkerTarget target;
    /// The aligned bases, on the forward strand. Across the origin, `end` is past the sequence's length.
    Interval place;
    bool reverse = false;
    /// The aligned residues of the target.
    Interval in_target;
    /// Those of the sequence, without gaps.
    std::string protein;
    int score = 0;
    float bits = 0;
    double e_value = 0;
    /// A stop ends its open frame where much of the target is still to come.
    bool cut_short = false;
    /// It runs through a frameshift or a stop.
    bool broken = false;
    /// It is read with TGA as tryptophan.
    bool code_4 = false;

    MarkerHit() = default;
    /// `text_length` is that of the protein that was searched. The caller sets where the hit lies.
    MarkerHit(const MarkerTarget& aligned_to, const Alignment& alignment, std::size_t text_length);

    [[nodiscard]] float coverage() const {
        return static_cast<float>(in_target.length()) / static_cast<float>(target.protein.size());
    }
    [[nodiscard]] std::string_view target_protein() const {
        return target.protein.substr(in_target.begin, in_target.length());
    }
    /// Worked out on demand, since it costs more than finding the hit.
    [[nodiscard]] float identity() const { return identity_of(protein, target_protein()); }
};

struct MarkerEvidence {
    std::vector<MarkerHit> hits;
    /// Matches too faint to report.
    std::vector<MarkerHit> faint;
    /// For each gene, of both.
    std::array<float, gene_count> best_bits{};

    /// Takes a match as a hit, as a faint one or not at all, by its E-value.
    void add(MarkerHit match);
    void merge(const MarkerEvidence& other);
    /// Puts the most confident first, and of hits on one gene keeps that one. `length` is the sequence's.
    void rank_hits(std::size_t length);
};

/// MOBFinder's confidence in a hit, rounded as it is printed.
[[nodiscard]] float confidence_of(double coverage, double bits);
}  // namespace plasmob
