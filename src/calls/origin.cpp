#include "plasmob/calls/origin.hpp"

namespace plasmob {
Origin OriginCutoffs::origin_of(const OriginScores& scores) const {
    const std::size_t plasmid = index_of(Origin::plasmid);
    if (scores[plasmid] >= least[plasmid]) return Origin::plasmid;
    if (scores[plasmid] > most_plasmid) return Origin::uncertain;
    // The rarer origins need higher scores, and so go first.
    for (const Origin origin : {Origin::eukaryote, Origin::virus, Origin::chromosome}) {
        if (scores[index_of(origin)] >= least[index_of(origin)]) return origin;
    }
    return Origin::uncertain;
}
}  // namespace plasmob
