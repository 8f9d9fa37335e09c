#include "plasmob/calls/origin.hpp"

namespace plasmob {
Origin OriginCutoffs::origin_of(const OriginScores& scores) const {
    // The rarer origins may need higher scores, and so go first.
    for (const Origin origin : {Origin::plasmid, Origin::eukaryote, Origin::virus, Origin::chromosome}) {
        const std::size_t own = index_of(origin);
        if (scores[own] >= least[own] && scores[index_of(Origin::plasmid)] <= most_plasmid[own])
            return origin;
    }
    return Origin::uncertain;
}
}  // namespace plasmob
