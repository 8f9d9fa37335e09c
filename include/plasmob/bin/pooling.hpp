#pragma once
#include <cstdint>
#include <span>

#include "plasmob/bin/contigs.hpp"
#include "plasmob/calls/decide.hpp"

namespace plasmob {
struct PoolingRules {
    Task task = Task::mob;
    Cutoffs cutoffs;
    /// The user chose the threshold, so it overrules even the class of a contig that is alone in its bin.
    bool threshold_chosen = false;
    /// Each bin is a whole plasmid, and markers were searched for in its contigs.
    bool complete = false;
    /// The origins of contigs give their bin one.
    bool screen = true;
};

struct BinCall {
    Call call;
    /// The contig whose relaxase gave the class, if one did.
    const Contig* deciding_contig = nullptr;
};

/// Makes one call of those for `members`, which index `contigs`. Scores are means weighted by length, markers
/// are pooled, and decide() does the rest. A `partial` bin lacks some of its contigs, so it is never
/// complete.
[[nodiscard]] BinCall pool_calls(const Contigs& contigs, std::span<const std::uint32_t> members, bool partial,
                                 const PoolingRules& rules);
}  // namespace plasmob
