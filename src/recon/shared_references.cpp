#include "plasmob/recon/shared_references.hpp"

#include <algorithm>
#include <cmath>

namespace plasmob {
SharedReferences::SharedReferences(const Draft& draft) : draft_(draft) {
    for (const DraftContig& contig : draft.contigs) {
        for (const Holder& holder : contig.holders) {
            Cover& cover = covers_[holder.reference];
            cover.share = std::min(1.0F, cover.share + holder.share_of_reference);
            cover.bases += holder.share_of_contig * contig.own_length;
        }
    }
    for (const DraftContig& contig : draft.contigs) {
        float& best = best_shares_.emplace_back();
        for (const Holder& holder : contig.holders) best = std::max(best, covers_[holder.reference].share);
    }
}

void SharedReferences::describe(FeatureTable& table, ContigNumber number) const {
    const DraftContig& contig = draft_.contigs[number];
    float most_held = 0;
    float most_other_bases = 0;
    for (const Holder& holder : contig.holders) {
        most_held = std::max(most_held, holder.share_of_contig);
        most_other_bases = std::max(most_other_bases, covers_.at(holder.reference).bases -
                                                          holder.share_of_contig * contig.own_length);
    }
    table.add({{"holders", static_cast<double>(contig.holders.size())},
               {"most-held", most_held},
               {"best-covered-holder", best_shares_[number]},
               {"other-bases-in-a-holder", most_other_bases}});
}

void SharedReferences::describe_pair(FeatureTable& table, ContigNumber longer, ContigNumber shorter) const {
    const auto& one = draft_.contigs[longer].holders;
    const auto& other = draft_.contigs[shorter].holders;
    std::vector<Holder> common;
    std::ranges::set_intersection(one, other, std::back_inserter(common), {}, &Holder::reference,
                                  &Holder::reference);
    float best_common = 0;
    for (const Holder& holder : common)
        best_common = std::max(best_common, covers_.at(holder.reference).share);
    const auto fewer = static_cast<double>(std::min(one.size(), other.size()));
    const auto if_both_held = [&](double value) { return fewer > 0 ? value : NAN; };
    table.add({{"fewer-holders", fewer},
               {"common-holders-of-fewer", if_both_held(common.size() / (fewer + 0.5))},
               {"common-holders-of-all",
                if_both_held(common.size() / (one.size() + other.size() - common.size() + 0.5))},
               {"best-covered-common-holder", if_both_held(best_common)},
               {"better-holders-apart",
                if_both_held(std::min(best_shares_[longer], best_shares_[shorter]) - best_common)}});
}
}  // namespace plasmob
