#pragma once
#include <string_view>

namespace plasmob {
/// Highway's name of the instruction set that the kernels run on.
[[nodiscard]] std::string_view vector_instructions();

/// Obeys PLASMOB_VECTORS, which names the newest instruction set to use. Call it before any kernel runs.
/// Throws UsageError for a set that this machine or this build does not have.
void limit_vector_instructions();
}  // namespace plasmob
