#include "plasmob/calls/packed_call.hpp"

#include <algorithm>

namespace plasmob {
namespace {
Steps packed(float share) {
    return std::isnan(share) ? no_steps : steps_of(share);
}

float unpacked_share(Steps steps) {
    return steps == no_steps ? NAN : share_of(steps);
}
}  // namespace

PackedCall::PackedCall(const Call& call)
    : length(call.length),
      depth(call.depth ? static_cast<float>(std::nearbyint(*call.depth * 100.0) / 100) : NAN),
      notes(call.notes),
      known(packed(call.known.value_or(NAN))),
      origin(call.origin),
      topology(call.topology),
      evidence(call.evidence),
      complete(call.complete) {
    static_assert(depth_decimals == 2);
    mob_scores.fill(no_steps);
    origin_scores.fill(no_steps);
    if (call.origin_scores) std::ranges::transform(*call.origin_scores, origin_scores.begin(), packed);
    if (call.mob) {
        std::ranges::transform(call.mob->scores, mob_scores.begin(), packed);
        mob_class = call.mob->mob_class;
    }
    if (call.trans) {
        trans_score = packed(call.trans->score);
        transmissible = call.trans->transmissible;
    }
}

Call PackedCall::unpacked() const {
    Call call;
    call.length = length;
    call.topology = topology;
    if (!std::isnan(depth)) call.depth = depth;
    call.complete = complete;
    call.origin = origin;
    if (origin_scores[index_of(Origin::chromosome)] != no_steps)
        std::ranges::transform(origin_scores, call.origin_scores.emplace().begin(), unpacked_share);
    if (has_trans()) call.trans = {share_of(trans_score), transmissible};
    if (has_mob()) {
        call.mob = {{}, mob_class};
        std::ranges::transform(mob_scores, call.mob->scores.begin(), share_of);
    }
    call.evidence = evidence;
    if (known != no_steps) call.known = share_of(known);
    call.notes = notes;
    return call;
}
}  // namespace plasmob
