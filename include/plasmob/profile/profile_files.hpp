#pragma once
#include <string>

#include "plasmob/scoring/call_source.hpp"

namespace plasmob {
/// Writes the profile of each sample of `inputs`, which are sequences or `classify` tables, in the order in
/// which they first come. `output` is empty for standard output. Throws UserError.
void profile_files(const SequenceInputs& inputs, const ScorerSettings& settings, const std::string& output,
                   ThreadPool& pool);
}  // namespace plasmob
