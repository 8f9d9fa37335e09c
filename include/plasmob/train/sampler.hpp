#pragma once
#include <functional>
#include <optional>
#include <vector>

#include "plasmob/base/random.hpp"
#include "plasmob/calls/call.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// The class of a sequence for some purpose, or nothing to leave it out.
using ClassOf = std::function<std::optional<std::size_t>(const LabelledSequence&)>;

/// The classes that a task is trained and measured on. Those of `classify` are the origins.
[[nodiscard]] std::span<const std::string_view> class_names_for(Task task);
[[nodiscard]] ClassOf classes_for(Task task);

struct Fragment {
    const LabelledSequence* source = nullptr;
    SequenceView bases;
};

/// Draws fragments of a class: first a group, so that a plasmid sequenced many times counts once, then one of
/// its sequences, a length and a place. Thread-safe; the set must outlive it.
class Sampler {
public:
    Sampler(const LabelledSet& set, std::size_t classes, const ClassOf& class_of);

    /// The groups of a class that have a sequence of at least `shortest` bases.
    [[nodiscard]] std::size_t groups(std::size_t of_class, std::size_t shortest = 1) const;
    /// Both need such a group.
    [[nodiscard]] Fragment whole(Random& random, std::size_t of_class, std::size_t shortest = 1) const;
    [[nodiscard]] Fragment piece(Random& random, std::size_t of_class, std::size_t shortest,
                                 std::size_t longest) const;

private:
    /// Sequences in a group, and groups in a class, are longest first.
    using Group = std::vector<const LabelledSequence*>;
    std::vector<std::vector<Group>> classes_;
};

/// Draws each base afresh with the chance `rate`.
void mutate(Sequence& bases, double rate, Random& random);
/// Loses or doubles each base with the chance `rate`.
void add_indels(Sequence& bases, double rate, Random& random);

/// Deals the groups into folds, each class evenly. The result is indexed by group.
[[nodiscard]] std::vector<unsigned> deal_folds(const LabelledSet& set, unsigned folds, std::uint64_t seed);
}  // namespace plasmob
