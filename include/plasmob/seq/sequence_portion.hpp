#pragma once
#include <cstdint>

#include "plasmob/seq/bases.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// A short sequence, or one portion of a long one. Models take many at once, so that their tables are brought
/// into the cache once for all.
struct SequencePortion {
    SequenceView sequence;
    Portion portion = {};
    /// A sequence with more windows than this is sampled, evenly along its length.
    std::size_t most_windows = SIZE_MAX;

    [[nodiscard]] SequenceView bases() const { return slice(sequence, portion.of(sequence.size())); }

    /// Calls visit(bases) for each of the sequence's windows that this portion takes.
    template <class Visit>
    void for_each_window(std::size_t longest, Visit&& visit) const {
        const Windows windows(sequence.size(), longest);
        const std::size_t sampled = std::min(windows.size(), most_windows);
        const Interval taken = portion.of(sampled);
        for (std::size_t i = taken.begin; i < taken.end; ++i)
            visit(slice(sequence, windows[(2 * i + 1) * windows.size() / (2 * sampled)]));
    }
};
}  // namespace plasmob
