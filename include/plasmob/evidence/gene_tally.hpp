#pragma once
#include <span>

#include "plasmob/evidence/homology.hpp"

namespace plasmob {
/// Tallies the classes of the words of one open frame after another.
class GeneTally {
public:
    /// `groups` are the training groups of each class.
    GeneTally(Homology& homology, const ClassScores& groups);

    /// The words of one open frame that plasmids hold: the only one, or two or more.
    void add_lone_word(WordProfile found);
    void add_gene(std::span<const WordProfile> found);

private:
    Homology& homology_;
    Homology::ByClass equalising_{};
};
}  // namespace plasmob
