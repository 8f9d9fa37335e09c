#include "plasmob/bin/pooling.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace plasmob {
namespace {
/// The length-weighted mean of a column in which some cells are NA. Its sums are exact, so that a bin does
/// not depend on the order of its contigs.
struct Mean {
    std::uint64_t sum = 0;
    std::uint64_t bases = 0;

    void add(Steps steps, std::uint64_t length) {
        if (steps == no_steps) return;
        sum += steps * length;
        bases += length;
    }
    /// NaN without any.
    [[nodiscard]] float value() const {
        return static_cast<double>(sum) / static_cast<double>(bases) / steps_in_one;
    }
};

struct Totals {
    std::uint64_t bases = 0;
    std::array<std::uint64_t, origin_count + 1> bases_by_origin{};
    std::array<Mean, origin_count> origin_scores{};
    std::array<Mean, class_count> mob_scores{};
    Mean trans_score;
    Mean known;
    double sequenced_bases = 0;
    bool homology = false;
    /// Every contig was called as a whole molecule.
    bool complete = true;
    bool no_signal = true;
    Notes notes;

    void add(const Contig& contig) {
        bases += contig.length;
        sequenced_bases += static_cast<double>(contig.depth) * contig.length;
        known.add(contig.known, contig.length);
        complete &= contig.complete;
        if (!contig.origin) return;
        bases_by_origin[index_of(*contig.origin)] += contig.length;
        for (std::size_t i = 0; i < origin_count; ++i)
            origin_scores[i].add(contig.origin_scores[i], contig.length);
        for (std::size_t i = 0; i < class_count; ++i) mob_scores[i].add(contig.mob_scores[i], contig.length);
        trans_score.add(contig.trans_score, contig.length);
        homology |= contig.evidence == Evidence::homology;
        no_signal &= contig.notes.has(Note::no_signal);
        notes |= contig.notes;
    }

    [[nodiscard]] std::uint64_t bases_of(Origin origin) const { return bases_by_origin[index_of(origin)]; }
    [[nodiscard]] std::uint64_t scored_bases() const {
        return std::accumulate(bases_by_origin.begin(), bases_by_origin.end(), std::uint64_t{0});
    }

    /// That of most of the bases that have one, if those are a third of all. A bin that the user takes for a
    /// plasmid is one, unless most of all its bases are something else.
    [[nodiscard]] Origin origin(bool said_to_be_plasmid) const {
        const std::uint64_t voters = scored_bases() - (said_to_be_plasmid ? 0 : bases_of(Origin::uncertain));
        const auto most = std::ranges::max_element(std::span(bases_by_origin).first<origin_count>());
        if (2 * *most > voters && 3 * voters >= scored_bases())
            return static_cast<Origin>(&*most - bases_by_origin.data());
        return said_to_be_plasmid ? Origin::plasmid : Origin::uncertain;
    }

    void add_scores(Call& call) const {
        if (trans_score.bases > 0) call.trans = {trans_score.value()};
        if (mob_scores[0].bases > 0)
            std::ranges::transform(mob_scores, call.mob.emplace().scores.begin(), &Mean::value);
        if (call.trans || call.mob) call.evidence = homology ? Evidence::homology : Evidence::signature;
    }
};

/// Ties go to the longer contig and then by id, so that the order of the input does not matter.
void pool_markers(const Contigs& contigs, std::span<const std::uint32_t> members, BinCall& bin) {
    struct Hit {
        Marker marker;
        const Contig* contig;
    };
    std::vector<Hit> hits;
    for (const auto member : members) {
        for (const Marker& marker : contigs.markers(contigs[member]))
            hits.push_back({marker, &contigs[member]});
    }
    std::ranges::stable_sort(hits, {}, [&](const Hit& hit) {
        return std::tuple(-hit.marker.confidence, ~hit.contig->length, contigs.ids()[hit.contig->id]);
    });
    for (const Hit& hit : hits) bin.call.markers.push_back(hit.marker);
    if (const auto relaxase = deciding_relaxase(bin.call.markers)) {
        bin.deciding_contig = std::ranges::find(hits, *relaxase, &Hit::marker)->contig;
        bin.call.notes |= bin.deciding_contig->notes & relaxase_notes;
    }
}

/// Sites and types are pooled. The nearest plasmid, and likewise the host, is the one that most bases name.
Typing pool_typing(const Contigs& contigs, std::span<const std::uint32_t> members) {
    Typing pooled;
    std::map<std::string_view, Mean> distances;
    std::map<std::string_view, std::uint64_t> bases_by_host;
    for (const auto member : members) {
        const Contig& contig = contigs[member];
        if (contig.typing == 0) continue;
        const Typing& own = contigs.typing(contig);
        pooled.replicons.add(own.replicons);
        pooled.mpf.add(own.mpf);
        pooled.orit.add(own.orit);
        if (own.nearest_distance) distances[own.nearest].add(steps_of(*own.nearest_distance), contig.length);
        if (!own.host.empty()) bases_by_host[own.host] += contig.length;
    }
    if (!distances.empty()) {
        const auto& [name, distance] =
            *std::ranges::max_element(distances, {}, [](const auto& one) { return one.second.bases; });
        pooled.nearest = name;
        pooled.nearest_distance = distance.value();
    }
    if (!bases_by_host.empty())
        pooled.host =
            std::ranges::max_element(bases_by_host, {}, [](const auto& one) { return one.second; })->first;
    return pooled;
}

/// A contig's row may have been made with another threshold than the default, or beside another answer.
void follow_only_contig(const Contig& only, const PoolingRules& rules, Call& call) {
    call.topology = only.topology;
    if (only.origin && (call.complete != only.complete || call.origin != only.origin)) return;
    call.notes = only.notes;
    if (rules.threshold_chosen) return;
    if (call.trans) call.trans->transmissible = only.transmissible;
    if (call.mob) call.mob->mob_class = only.mob_class;
}

void note_other_origins(const Totals& totals, BinCall& bin) {
    Notes& notes = bin.call.notes;
    if (bin.deciding_contig != nullptr && bin.deciding_contig->origin == Origin::chromosome) {
        notes.set(Note::relaxase_on_chromosomal);
    } else {
        notes.set(Note::some_chromosomal, totals.bases_of(Origin::chromosome) > 0);
    }
    notes.set(Note::some_viral_or_eukaryotic,
              totals.bases_of(Origin::virus) + totals.bases_of(Origin::eukaryote) > 0);
}
}  // namespace

BinCall pool_calls(const Contigs& contigs, std::span<const std::uint32_t> members, bool partial,
                   const PoolingRules& rules) {
    // A bin's contigs lie all over memory.
    for (const auto member : members) {
        __builtin_prefetch(&contigs[member].length);
        __builtin_prefetch(&contigs[member].marker_count);
    }
    Totals totals;
    for (const auto member : members) totals.add(contigs[member]);

    BinCall bin;
    Call& call = bin.call;
    call.length = totals.bases;
    call.complete = !partial && (rules.complete || totals.complete);
    if (const double depth = totals.sequenced_bases / totals.bases; !std::isnan(depth)) call.depth = depth;
    if (totals.known.bases > 0) call.known = totals.known.value();
    pool_markers(contigs, members, bin);
    if (totals.scored_bases() > 0) {
        call.origin = rules.screen ? totals.origin(rules.complete) : Origin::plasmid;
        if (rules.screen && totals.origin_scores[index_of(Origin::chromosome)].bases > 0)
            std::ranges::transform(totals.origin_scores, call.origin_scores.emplace().begin(), &Mean::value);
        if (call.origin_scores && rules.task == Task::classify) round_to_sum_of_one(*call.origin_scores);
        if (!call.is_no_plasmid() || members.size() == 1) totals.add_scores(call);
        if (!call.is_no_plasmid()) call.typing = pool_typing(contigs, members);
        call.notes |= totals.notes & doubts_of_absence;
        call.notes.set(Note::no_signal, totals.no_signal);
    }
    decide(call, rules.cutoffs);

    if (members.size() == 1) {
        follow_only_contig(contigs[members[0]], rules, call);
    } else if (!call.origin) {
        call.notes.set(Note::nothing_scored);
    } else if (rules.screen && !call.is_no_plasmid()) {
        note_other_origins(totals, bin);
    }
    call.notes.set(Note::contigs_missing, partial);
    return bin;
}
}  // namespace plasmob
