#pragma once
#include "plasmob/bin/pooling.hpp"
#include "plasmob/recon/grouping.hpp"

namespace plasmob {
/// A plasmid typed as `bin` types a bin.
struct PlasmidCall {
    /// Its own contigs and its repeats, longest first.
    std::vector<ContigNumber> members;
    /// Their calls, in the same order.
    Contigs contigs;
    BinCall pooled;
    /// Its depth over the chromosome's.
    std::optional<float> copy_number;

    PlasmidCall(const Draft& draft, const Isolate& isolate, const Plasmid& plasmid, std::string_view sample,
                PoolingRules rules);
    /// `pooled` points into `contigs`.
    PlasmidCall(const PlasmidCall&) = delete;
    PlasmidCall& operator=(const PlasmidCall&) = delete;
};
}  // namespace plasmob
