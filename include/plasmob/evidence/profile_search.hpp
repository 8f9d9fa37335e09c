#pragma once
#include <vector>

#include "plasmob/evidence/marker_profiles.hpp"
#include "plasmob/evidence/marker_search.hpp"

namespace plasmob {
/// The parts of a sequence in which a gene is known, and which therefore need no search.
class ExplainedBases {
public:
    explicit ExplainedBases(std::size_t length) : length_(length), blocks_(length / block + 1) {}

    /// In all, `place` may run past the end and so round the origin.
    void add(Interval place) { set(place, true); }
    void remove(Interval place) { set(place, false); }
    /// To within a few dozen bases.
    [[nodiscard]] std::size_t unexplained_in(Interval place) const;

private:
    void set(Interval place, bool explained);

    static constexpr std::size_t block = 32;
    std::size_t length_;
    std::vector<bool> blocks_;
};

/// Finds the markers that are too distant for seeds, in the open frames that are not explained: a vector
/// filter without gaps, and then alignment to the profiles that pass it.
[[nodiscard]] MarkerEvidence find_distant_markers(const MarkerProfiles& profiles,
                                                  const Translation& translation,
                                                  const ExplainedBases& explained);
}  // namespace plasmob
