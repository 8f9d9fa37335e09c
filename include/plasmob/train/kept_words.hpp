#pragma once
#include <vector>

#include "plasmob/evidence/protein_words.hpp"

namespace plasmob {
/// The words of a sequence that the tables keep. Most words of the five frames that a gene is not in would
/// only repeat what its own frame says, and change with every silent mutation. Thread-safe.
[[nodiscard]] std::vector<ProteinWord> kept_words(SequenceView bases, bool is_plasmid);
}  // namespace plasmob
