#include "plasmob/base/vector_instructions.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <string>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob {
std::string_view vector_instructions() {
    // Highway lists the best target first, and dispatches to it.
    return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

void limit_vector_instructions() {
    const char* newest = std::getenv("PLASMOB_VECTORS");
    if (newest == nullptr || *newest == '\0') return;
    std::string names;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        // Better targets have lower bits.
        if (equal_ignoring_case(newest, hwy::TargetName(target))) return hwy::DisableTargets(target - 1);
        names += fmt::format(" {}", hwy::TargetName(target));
    }
    throw UsageError(fmt::format("PLASMOB_VECTORS is {}; here it can be one of{}", excerpt(newest), names));
}
}  // namespace plasmob
