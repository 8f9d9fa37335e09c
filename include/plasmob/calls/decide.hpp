#pragma once
#include "plasmob/calls/call.hpp"

namespace plasmob {
/// When a score makes a class.
struct Cutoffs {
    /// The least distance of `trans`'s score from 0.5.
    float trans_threshold = 0;
    /// The least lead of `mob`'s best class over the second.
    float mob_threshold = 0;
    /// The scores with which it is safe to say that a part of a plasmid cannot move.
    float highest_non_transmissible = 1;
    float least_non_mob = 0;
    /// Off for those who want a class for every record: sequence without signal, a relaxase that may have
    /// been missed, and answers that contradict each other then make nothing uncertain.
    bool cautious = true;
};

/// Finishes a call that has its origin, scores, markers, the notes found in its sequence and the evidence
/// behind its scores. A sure relaxase, or the lack of one in a complete plasmid, overrules the scores; they
/// are then rounded as they will be printed, and give the classes, mobility, evidence and the other notes.
/// Idempotent.
void decide(Call& call, const Cutoffs& cutoffs);
}  // namespace plasmob
