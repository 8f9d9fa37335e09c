#pragma once
#include <vector>

#include "plasmob/train/examples.hpp"
#include "plasmob/train/metrics.hpp"

namespace plasmob {
/// What combiners said of groups that they were not fitted to.
struct HeldOut {
    struct Kind {
        ExampleKind about;
        /// One of each for every example, with classes weighted equally.
        std::vector<Outcome> outcomes;
        std::vector<ExampleSource> sources;
    };
    std::vector<Kind> kinds;
    /// The training groups of each MOB class.
    ClassScores groups;
};

/// Each adds a combiner's default cut-offs to its model, and logs what they do.
void choose_trans_cutoffs(const HeldOut& held_out, ModelWriter& model);
void choose_mob_cutoffs(const HeldOut& held_out, ModelWriter& model);
void choose_frames_cutoff(const HeldOut& held_out, ModelWriter& model);
void choose_screen_cutoffs(const HeldOut& held_out, ModelWriter& model);
}  // namespace plasmob
