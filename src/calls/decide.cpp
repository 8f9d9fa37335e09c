#include "plasmob/calls/decide.hpp"

#include <algorithm>
#include <utility>

#include "plasmob/calls/steps.hpp"

namespace plasmob {
namespace {
/// The least score of a class that a gene, or its absence from a whole plasmid, has settled.
constexpr float settled_score = 0.98F;

bool has_sure(std::span<const Marker> markers, Gene gene) {
    return std::ranges::any_of(markers,
                               [&](const Marker& marker) { return marker.gene == gene && marker.sure(); });
}

/// Raises the score of `mob_class` to settled_score; the other classes share the rest as before.
void settle(Call& call, std::size_t mob_class) {
    if (call.trans) {
        float& score = call.trans->score;
        score = mob_class == non_mob ? std::min(score, 1 - settled_score) : std::max(score, settled_score);
    }
    if (!call.mob || steps_of(call.mob->scores[mob_class]) >= steps_of(settled_score)) return;
    ClassScores& scores = call.mob->scores;
    const float shrink = (1 - settled_score) / (1 - scores[mob_class]);
    for (float& score : scores) score *= shrink;
    scores[mob_class] = settled_score;
}

void round_and_label(TransAnswer& answer, float threshold) {
    const Steps steps = steps_of(answer.score);
    answer = {share_of(steps)};
    const int lead = steps - steps_in_one / 2;
    if (std::abs(lead) >= steps_of(threshold)) answer.transmissible = lead > 0;
}

void round_and_label(MobAnswer& answer, float threshold) {
    round_to_sum_of_one(answer.scores);
    ClassScores others = answer.scores;
    const auto best = std::ranges::max_element(others);
    const int best_steps = steps_of(std::exchange(*best, 0));
    answer.mob_class.reset();
    if (best_steps - steps_of(std::ranges::max(others)) >= steps_of(threshold))
        answer.mob_class = best - others.begin();
}

/// Withdraws the answers that the scores alone cannot carry.
void withdraw_unsafe(Call& call, const Cutoffs& cutoffs) {
    const bool doubted = !(call.notes & doubts_of_absence).empty();
    const bool no_signal = call.notes.has(Note::no_signal);
    bool immobile_withdrawn = false;
    if (auto& mob = call.mob) {
        const bool unsafe =
            mob->mob_class == non_mob && (doubted || mob->scores[non_mob] < cutoffs.least_non_mob);
        if (unsafe || no_signal) mob->mob_class.reset();
        immobile_withdrawn |= unsafe;
    }
    if (auto& trans = call.trans) {
        const bool unsafe =
            trans->transmissible == false && (doubted || trans->score > cutoffs.highest_non_transmissible);
        // `trans` gives way, so that `mob` need not run the network to know that the two agree.
        const bool contradicted =
            call.mob && call.mob->mob_class && trans->transmissible == (call.mob->mob_class == non_mob);
        if (unsafe || no_signal || contradicted) trans->transmissible.reset();
        immobile_withdrawn |= unsafe;
    }
    const bool says_something =
        (call.mob && call.mob->mob_class) || (call.trans && call.trans->transmissible);
    call.notes.set(Note::may_be_mobile, immobile_withdrawn && !doubted && !no_signal && !says_something);
}

Mobility mobility_of(const Call& call) {
    if (call.evidence == Evidence::no_relaxase)
        return call.typing.orit.empty() ? Mobility::no_relaxase : Mobility::orit_only;
    if (call.evidence != Evidence::relaxase) return Mobility::unknown;
    if (has_sure(call.markers, Gene::t4cp) && has_sure(call.markers, Gene::virb4))
        return Mobility::conjugative;
    return call.complete ? Mobility::mobilizable : Mobility::unknown;
}

bool is_probably_chromosomal(const Call& call) {
    if (call.origin != Origin::uncertain || !call.origin_scores) return call.origin == Origin::chromosome;
    return (*call.origin_scores)[index_of(Origin::chromosome)] > 0.5F;
}
}  // namespace

void decide(Call& call, const Cutoffs& cutoffs) {
    const auto relaxase = deciding_relaxase(call.markers);
    const bool is_plasmid_like = !call.is_no_plasmid();
    Notes& notes = call.notes;
    notes.set(Note::integrated_element, relaxase && is_probably_chromosomal(call));
    notes.set(Note::may_be_mobile, false);
    if (call.complete && std::ranges::any_of(call.markers, is_relaxase, &Marker::gene))
        notes.set(Note::weak_relaxase);
    if (relaxase || !is_plasmid_like) notes.remove(doubts_of_absence);
    const bool absent = call.complete && !relaxase && (notes & doubts_of_absence).empty();
    if (absent || relaxase || !is_plasmid_like || !cutoffs.cautious) notes.set(Note::no_signal, false);
    if (!call.trans && !call.mob) return;

    if (relaxase || absent) {
        settle(call, relaxase ? index_of(relaxase->gene) : non_mob);
        call.evidence = relaxase ? Evidence::relaxase : Evidence::no_relaxase;
    }
    if (call.trans) round_and_label(*call.trans, cutoffs.trans_threshold);
    if (call.mob) round_and_label(*call.mob, cutoffs.mob_threshold);
    if (cutoffs.cautious && !relaxase && !absent) withdraw_unsafe(call, cutoffs);
    call.mobility = is_plasmid_like ? mobility_of(call) : Mobility::unknown;
}
}  // namespace plasmob
