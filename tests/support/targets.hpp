#pragma once
#include <hwy/targets.h>

#include "support/catch.hpp"

namespace plasmob::testing {
/// Runs `check` once on each instruction set that the kernels were built for and this machine has.
template <class Check>
void on_every_target(Check check) {
    struct Restore {
        ~Restore() { hwy::SetSupportedTargetsForTest(0); }
    } const restore;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        INFO("Highway target " << hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
}
}  // namespace plasmob::testing
