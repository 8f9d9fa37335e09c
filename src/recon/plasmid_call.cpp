#include "plasmob/recon/plasmid_call.hpp"

#include <algorithm>
#include <numeric>

namespace plasmob {
PlasmidCall::PlasmidCall(const Draft& draft, const Isolate& isolate, const Plasmid& plasmid,
                         std::string_view sample, PoolingRules rules) {
    std::ranges::merge(plasmid.contigs, plasmid.repeats, std::back_inserter(members));
    for (const ContigNumber member : members) {
        Call call = draft.contigs[member].call;
        // Its context has overruled whatever origin it had alone.
        if (call.origin) call.origin = Origin::plasmid;
        call.notes.set(Note::integrated_element, false);
        contigs.add(draft.contigs[member].id, sample, call);
    }
    contigs.finish();
    std::vector<std::uint32_t> all(members.size());
    std::ranges::iota(all, 0);
    rules.complete = !plasmid.may_lack_transfer_genes;
    pooled = pool_calls(contigs, all, false, rules);

    Call& call = pooled.call;
    // A mean would count the other copies of its repeats.
    call.depth = median_depth(draft, plasmid.contigs);
    if (call.depth && isolate.chromosome_depth) copy_number = *call.depth / *isolate.chromosome_depth;
    call.notes.set(Note::transfer_genes_elsewhere,
                   plasmid.may_lack_transfer_genes && call.mobility == Mobility::unknown);
    if (draft.contigs[plasmid.contigs[0]].whole) return;
    // A piece that is linked to others is linear, but its plasmid need not be.
    call.topology = Topology::unknown;
    call.notes.set(Note::without_links, !draft.kind.links);
    call.notes.set(Note::without_depths, !draft.kind.depths);
}
}  // namespace plasmob
