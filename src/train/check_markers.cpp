#include "plasmob/train/check_markers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "plasmob/base/log.hpp"
#include "plasmob/scoring/survey.hpp"

namespace plasmob {
namespace {
struct Agreement {
    std::size_t plasmids = 0;
    std::size_t families = 0;
    std::size_t families_found = 0;
    std::size_t non_mob = 0;
    std::size_t non_mob_with_relaxase = 0;
    std::size_t non_mob_with_weak_hit = 0;
    std::size_t conjugation_right = 0;
    std::size_t contradicted = 0;

    /// Returns whether the hits bear the labels out.
    bool add(const LabelledSequence& plasmid, std::span<const MarkerHit> hits) {
        std::bitset<gene_count> sure;
        bool any_relaxase = false;
        for (const MarkerHit& hit : hits) {
            if (hit.marker.sure()) sure.set(index_of(hit.marker.gene));
            any_relaxase |= is_relaxase(hit.marker.gene);
        }
        const std::bitset<family_count> found(sure.to_ulong());
        const bool conjugative = found.any() && sure[index_of(Gene::t4cp)] && sure[index_of(Gene::virb4)];
        ++plasmids;
        families += plasmid.families.count();
        families_found += (plasmid.families & found).count();
        conjugation_right += conjugative == plasmid.is_conjugative() ? 1 : 0;
        contradicted += found.any() && (found & plasmid.families).none() ? 1 : 0;
        if (plasmid.families.none()) {
            ++non_mob;
            if (any_relaxase) ++(found.any() ? non_mob_with_relaxase : non_mob_with_weak_hit);
        }
        return found == plasmid.families && found.any() == any_relaxase &&
               conjugative == plasmid.is_conjugative();
    }
};

void log_hits(const LabelledSequence& plasmid, std::span<const MarkerHit> hits) {
    std::string list;
    for (const MarkerHit& hit : hits) {
        list += fmt::format(" {}:{:.2f} ({:.0f} bits{}, {})", name_of(hit.marker.gene), hit.marker.confidence,
                            hit.bits, hit.broken ? ", broken" : "", hit.target.name);
    }
    log::detail(fmt::format("{} is labelled {}{}; found:{}", plasmid.id, plasmid.label(),
                            plasmid.is_conjugative() ? ", conjugative" : "", list));
}
}  // namespace

void check_markers(const LabelledSet& set, const MarkerIndex& index,
                   std::span<const MarkerProfiles> fold_profiles, std::span<const unsigned> fold_of_group,
                   ThreadPool& pool) {
    Agreement all;
    std::mutex adding;
    pool.for_each(set.size(), [&](std::size_t i) {
        const LabelledSequence& plasmid = set[i];
        if (!plasmid.is_plasmid()) return;
        const Observers observers{.markers = &index,
                                  .left_out_group = plasmid.group,
                                  .profiles = &fold_profiles[fold_of_group[plasmid.group]]};
        const auto hits = observe(observers, {plasmid.bases, true}, pool).markers.hits;
        const std::lock_guard lock(adding);
        if (!all.add(plasmid, hits)) log_hits(plasmid, hits);
    });
    log::info(fmt::format(
        "markers, held-out groups: {} of {} families found; of {} non-mob plasmids, {} have a relaxase "
        "and {} a weak hit; conjugative or not is right for {} of {}",
        all.families_found, all.families, all.non_mob, all.non_mob_with_relaxase, all.non_mob_with_weak_hit,
        all.conjugation_right, all.plasmids));
    // Dead genes and the borders between families explain one or two in a hundred.
    if (20 * all.contradicted <= all.plasmids) return;
    log::warning(
        fmt::format("{} of {} plasmids hold a relaxase that contradicts their label, and -v lists them; "
                    "check that the labels and genes belong to these sequences",
                    all.contradicted, all.plasmids));
}
}  // namespace plasmob
