#pragma once
#include <functional>
#include <vector>

#include "plasmob/train/recipes.hpp"
#include "plasmob/train/settings.hpp"

namespace plasmob {
/// What an example was made from.
struct ExampleSource {
    /// Its place in the recipe's kinds of example.
    std::size_t kind = 0;
    std::size_t truth = 0;
    /// no_group for a made-up sequence or a relative.
    std::uint32_t group = no_group;
    std::size_t length = 0;
    /// A piece of a conjugative plasmid that shows no relaxase.
    bool mobile_unseen = false;
};

struct CombinerExamples {
    /// The recipe's classes that the model will have, by their numbers there.
    std::vector<std::size_t> classes;
    std::vector<ExampleSource> sources;
    PerceptronExamples data;
};

/// Observes a fragment of a group with models that have not seen that group. Thread-safe.
using ObserveUnseen = std::function<Observations(SequenceView bases, std::uint32_t group)>;

/// Throws UserError unless the set has two of the recipe's classes.
[[nodiscard]] CombinerExamples make_examples(const CombinerRecipe& recipe, const LabelledSet& set,
                                             const ObserveUnseen& observe_unseen,
                                             const TrainingSettings& settings, ThreadPool& pool);
}  // namespace plasmob
