#pragma once
#include "plasmob/calls/call.hpp"
#include "plasmob/scoring/combiner.hpp"

namespace plasmob {
/// How scores of origin become a call.
struct ScreenRules {
    /// Nearly all chromosomes are longer than the one, and nearly all plasmids and viruses shorter than the
    /// other.
    static constexpr std::size_t shortest_chromosome = 500'000;
    static constexpr std::size_t longest_plasmid = 1'000'000;

    OriginCutoffs cutoffs;
    /// The score of an origin whose molecules seldom have a record's size is multiplied by this. Some
    /// plasmids are prophages and look it, so the virus score of a small whole molecule is multiplied by its
    /// root.
    float odd_size_factor = 1;

    [[nodiscard]] static ScreenRules of(const Combiner& screen);
    void add_to(ModelWriter& model) const;

    /// Sets the origin and its scores in a call that has its `complete` flag. `length` is the molecule's.
    void judge(const ClassScores& scores, std::size_t length, Call& call) const;
};
}  // namespace plasmob
