#pragma once
#include <string_view>
#include <vector>

#include "plasmob/evidence/site_index.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// The views point into the index.
struct SiteHit {
    SiteKind kind = SiteKind::replicon;
    std::string_view name;
    std::string_view probe;
    /// On the forward strand. Across the origin, `end` is past the sequence's length.
    Interval place;
    bool reverse = false;
    /// An estimate, over the columns of the alignment.
    float identity = 0;
    /// The share of the probe that is aligned.
    float coverage = 0;
};

/// The best replicon and the best oriT for each place, down to 80% identity over 80% of the probe, from left
/// to right. A hit near those limits may depend on the strand and the origin: pass Oriented::bases().
/// Thread-safe, and linear in the length whatever repeats. Throws UserError for a damaged index.
[[nodiscard]] std::vector<SiteHit> find_sites(const SiteIndex& index, SequenceView bases, bool circular);
}  // namespace plasmob
