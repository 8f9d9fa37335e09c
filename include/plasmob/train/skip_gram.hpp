#pragma once
#include <array>
#include <span>
#include <vector>

#include "plasmob/base/random.hpp"
#include "plasmob/mob/embedding.hpp"

namespace plasmob {
using TetramerVector = std::array<float, embedding_dimensions>;

/// Skip-gram vectors with negative sampling for the 256 overlapping 4-mers of both strands of `text`, with a
/// window of 10. With so few 4-mers the expected loss follows from the counts of pairs, and is minimised
/// exactly instead of by a pass over every base.
[[nodiscard]] std::vector<TetramerVector> skip_gram_vectors(std::span<const SequenceView> text,
                                                            Random& random);
}  // namespace plasmob
