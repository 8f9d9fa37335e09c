#include "plasmob/seq/oriented.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace plasmob {
namespace {
Base round_at(SequenceView circle, std::size_t place) {
    return circle[place < circle.size() ? place : place - circle.size()];
}

/// Eight bases as a number that sorts as they do.
std::uint64_t start_of(SequenceView circle, std::size_t place) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &circle[place], sizeof eight);
    return std::byteswap(eight);
}
}  // namespace

std::size_t least_rotation(SequenceView circle) {
    // Of two candidates that agree for `same` bases and then differ, the loser rules out as many after it.
    std::size_t best = 0;
    for (std::size_t rival = 1, same = 0; rival < circle.size() && same < circle.size();) {
        // Nearly all rivals lose at once, which this branch predicts and the next do not.
        while (same == 0 && rival + 8 < circle.size() && start_of(circle, rival) > start_of(circle, best))
            ++rival;
        const Base own = round_at(circle, best + same);
        const Base other = round_at(circle, rival + same);
        if (own == other) {
            ++same;
            continue;
        }
        if (own < other) {
            rival += same + 1;
        } else {
            best = std::max(best + same + 1, rival);
            rival = best + 1;
        }
        same = 0;
    }
    return best;
}

Oriented::Oriented(SequenceView given, bool circular) : given_(given) {
    if (!circular && !reverse_sorts_first(given)) return;
    copy_.resize(given.size());
    reverse_complement(given, copy_);
    reversed_ = true;
    if (!circular) return;

    const std::size_t forward = least_rotation(given);
    const std::size_t backward = least_rotation(copy_);
    std::size_t same = 0;
    while (same < given.size() && round_at(given, forward + same) == round_at(copy_, backward + same)) ++same;
    reversed_ = same < given.size() && round_at(copy_, backward + same) < round_at(given, forward + same);
    rotation_ = reversed_ ? backward : forward;
    if (reversed_) {
        std::rotate(copy_.begin(), copy_.begin() + rotation_, copy_.end());
    } else {
        std::rotate_copy(given.begin(), given.begin() + rotation_, given.end(), copy_.begin());
    }
}

Interval Oriented::as_given(Interval place) const {
    const std::size_t length = given_.size();
    const std::size_t begin =
        reversed_ ? (length - (place.end + rotation_) % length) % length : (place.begin + rotation_) % length;
    return {begin, begin + place.length()};
}
}  // namespace plasmob
