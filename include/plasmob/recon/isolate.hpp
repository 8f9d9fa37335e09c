#pragma once
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "plasmob/recon/draft.hpp"
#include "plasmob/seq/kmers.hpp"

namespace plasmob {
/// Counts, with each 4-mer and its reverse complement as one.
using Tetramers = std::array<float, canonical_count<4>>;

/// The contig's own score; NaN without one.
[[nodiscard]] float origin_score(const DraftContig& contig, Origin origin);

/// Weighted by length. Nothing if none of them has a depth.
[[nodiscard]] std::optional<float> median_depth(const Draft& draft, std::span<const ContigNumber> contigs);

/// What the contigs of a called draft are measured against.
struct Isolate {
    /// Nothing without depths, or with too little of a chromosome.
    std::optional<float> chromosome_depth;
    /// How far the log depth of chromosomal contigs typically strays.
    float depth_spread = 0.1F;
    float chromosome_gc = 0.5F;

    // For each contig.
    /// Against the chromosome, or else the whole draft; NaN where unknown.
    std::vector<float> log_depths;
    std::vector<float> gc;
    std::vector<Tetramers> tetramers;

    explicit Isolate(const Draft& draft);
};
}  // namespace plasmob
