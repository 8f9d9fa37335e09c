#pragma once
#include <cstddef>

#include "plasmob/seq/bases.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// Where the rotation of a circle that sorts first begins. Linear time.
[[nodiscard]] std::size_t least_rotation(SequenceView circle);

/// A sequence read in the one way that does not depend on how it was given: along the strand, and for a
/// circle from the place, that sorts first. Not even rounding or a tie can then tell two forms apart.
class Oriented {
public:
    Oriented() = default;
    /// `given` must outlive it.
    Oriented(SequenceView given, bool circular);

    [[nodiscard]] SequenceView bases() const { return copy_.empty() ? given_ : copy_; }
    [[nodiscard]] bool reversed() const { return reversed_; }
    /// Where a part of bases() lies in the sequence as given. Across the origin, `end` is past its length.
    [[nodiscard]] Interval as_given(Interval place) const;

private:
    SequenceView given_;
    Sequence copy_;
    bool reversed_ = false;
    std::size_t rotation_ = 0;
};
}  // namespace plasmob
