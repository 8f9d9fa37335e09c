#include "plasmob/bin/pooling.hpp"

#include <algorithm>
#include <tuple>

namespace plasmob {
namespace {
std::optional<float> mean_of(std::uint64_t weighted_steps, std::uint64_t bases) {
    if (bases == 0) return std::nullopt;
    return static_cast<double>(weighted_steps) / static_cast<double>(bases) / steps_in_one;
}

/// The length-weighted mean of a column in which some cells are NA.
struct Mean {
    std::uint64_t sum = 0;
    std::uint64_t bases = 0;

    void add(Steps steps, std::uint64_t length) {
        if (steps == no_steps) return;
        sum += steps * length;
        bases += length;
    }
    [[nodiscard]] std::optional<float> value() const { return mean_of(sum, bases); }
};

struct Totals {
    std::uint64_t bases = 0;
    std::uint64_t scored_bases = 0;
    std::uint64_t chromosomal_bases = 0;
    std::array<std::uint64_t, class_count> scores{};
    Mean known;
    Mean chromosome_score;
    bool homology = false;
    /// Every contig was called as a whole plasmid.
    bool complete = true;

    void add(const Contig& contig) {
        bases += contig.length;
        known.add(contig.known, contig.length);
        chromosome_score.add(contig.chromosome_score, contig.length);
        complete &= contig.complete;
        if (!contig.scored) return;
        scored_bases += contig.length;
        if (contig.chromosomal) chromosomal_bases += contig.length;
        for (std::size_t i = 0; i < class_count; ++i) scores[i] += contig.scores[i] * contig.length;
        homology |= contig.evidence == Evidence::homology;
    }
};

struct Hit {
    Marker marker;
    const Contig* contig;
};

/// Ties go to the longer contig and then by id, so that the order of the input does not matter.
void pool_markers(std::vector<Hit> hits, const Contigs& contigs, BinCall& bin) {
    std::ranges::stable_sort(hits, {}, [&](const Hit& hit) {
        return std::tuple(-hit.marker.confidence, ~hit.contig->length, contigs.ids()[hit.contig->id]);
    });
    for (const Hit& hit : hits) bin.call.markers.push_back(hit.marker);
    if (const auto relaxase = deciding_relaxase(bin.call.markers))
        bin.deciding_contig = std::ranges::find(hits, *relaxase, &Hit::marker)->contig;
}
}  // namespace

BinCall pool_calls(const Contigs& contigs, std::span<const std::uint32_t> members, bool partial,
                   const PoolingRules& rules) {
    // A bin's contigs lie all over memory.
    for (const auto member : members) {
        __builtin_prefetch(&contigs[member].length);
        __builtin_prefetch(&contigs[member].label);
    }
    Totals totals;
    std::vector<Hit> hits;
    for (const auto member : members) {
        const Contig& contig = contigs[member];
        totals.add(contig);
        for (const Marker& marker : contigs.markers(contig)) hits.push_back({marker, &contig});
    }

    BinCall bin;
    Call& call = bin.call;
    call.length = totals.bases;
    call.known = totals.known.value();
    if (rules.screen) call.chromosome_score = totals.chromosome_score.value();
    pool_markers(std::move(hits), contigs, bin);
    if (totals.scored_bases > 0) {
        std::ranges::transform(totals.scores, call.scores.emplace().begin(),
                               [&](auto sum) { return mean_of(sum, totals.scored_bases).value(); });
        call.evidence = totals.homology ? Evidence::homology : Evidence::signature;
    }

    const bool complete = !partial && (rules.complete || totals.complete);
    const bool screened = rules.screen && !complete;
    const bool chromosomal = screened && 2 * totals.chromosomal_bases > totals.scored_bases;
    const auto adds_no_signal = [&](auto member) {
        return !contigs[member].scored || contigs.note(contigs[member]) == no_signal_note;
    };
    const bool no_signal = rules.threshold > 0 && std::ranges::all_of(members, adds_no_signal);
    decide(call, {rules.task, rules.threshold, complete, chromosomal, no_signal});

    if (members.size() == 1) {
        // The contig's row may have been made with another threshold than the default.
        const Contig& only = contigs[members[0]];
        const bool same_rules = complete == only.complete && chromosomal == only.chromosomal;
        if (same_rules && !rules.threshold_chosen) call.label = contigs.label(only);
        if (same_rules || !only.scored) call.note = contigs.note(only);
    } else if (!call.scores) {
        call.note = "no contig could be scored";
    } else if (screened && !chromosomal && totals.chromosomal_bases > 0) {
        call.note = bin.deciding_contig != nullptr && bin.deciding_contig->chromosomal
                        ? "the relaxase is on a contig that looks chromosomal"
                        : "some contigs look chromosomal";
    }
    if (partial && (rules.complete || call.note.empty())) call.note = "the input lacks contigs of this bin";
    return bin;
}
}  // namespace plasmob
