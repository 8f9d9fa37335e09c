#pragma once
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/model/torch_module.hpp"
#include "plasmob/scoring/features.hpp"
#include "plasmob/train/sampler.hpp"

namespace plasmob {
/// One kind of example for a combiner.
struct ExampleKind {
    /// A `relative` is a piece with a few mutations whose own group is not left out: a new strain of a known
    /// species. Sequence `without_signal` is made up, and belongs to every class equally.
    enum class Form { piece, whole, relative, without_signal };
    Form form;
    LengthBand lengths;
    /// In hundredths of the examples asked for.
    unsigned share;
    /// Whether the default cut-offs are chosen on it.
    bool sets_cutoffs = false;
};

struct HeldOut;

/// All that makes one combiner.
struct CombinerRecipe {
    /// Of its model file.
    std::string_view kind;
    std::span<const std::string_view> classes;
    ClassOf class_of;
    /// How much each class weighs in the fit; alike if empty. Its scores still take all as equally common.
    std::vector<float> emphasis;
    FeatureRecipe features;
    /// The kinds of model whose evidence it weighs.
    std::vector<std::string_view> parts;
    std::vector<ExampleKind> examples;
    /// How many times TrainingSettings::combiner_fragments it takes.
    double example_factor;
    PerceptronFit fit;
    /// Adds the cut-offs to the model, and logs what they do.
    void (*choose_cutoffs)(const HeldOut& held_out, ModelWriter& model);
    /// How many times TrainingSettings::folds it takes. With more, the models that set the cut-offs are more
    /// like the one that uses them. Only 1 will do beside the forests, which have folds of their own.
    unsigned fold_factor = 1;
    /// If set, every sequence is of the first class, and this turns a fragment into one of the second.
    void (*make_second_class)(Sequence& bases, Random& random) = nullptr;
};

[[nodiscard]] std::span<const CombinerRecipe> combiner_recipes();
}  // namespace plasmob
