#pragma once
#include <functional>
#include <vector>

#include "plasmob/model/torch_module.hpp"
#include "plasmob/scoring/features.hpp"
#include "plasmob/train/sampler.hpp"
#include "plasmob/train/settings.hpp"

namespace plasmob {
/// One kind of example for a combiner.
struct ExampleKind {
    /// A `relative` is a piece with a few mutations whose own group is not left out: a new strain of a known
    /// species.
    enum class Shape { piece, whole, relative, without_signal };
    Shape shape;
    LengthBand lengths;
    /// In hundredths of the examples asked for.
    unsigned share;
    /// Whether the default threshold must hold for it.
    bool sets_threshold = false;
};

struct CombinerExamples {
    struct Origin {
        std::size_t kind = 0;
        std::size_t truth = 0;
        /// no_group for a made-up sequence or a relative.
        std::uint32_t group = no_group;
    };
    std::vector<ExampleKind> kinds;
    std::vector<Origin> origins;
    PerceptronExamples data;
};

/// Observes a fragment of a group with models that have not seen that group. Thread-safe.
using ObserveUnseen = std::function<Observations(SequenceView bases, std::uint32_t group)>;

/// Fragments of every length with each class weighted equally, and sequences without signal (random bases and
/// tandem repeats), which belong to every class equally. The screen's classes are plasmid, 0, and chromosome.
[[nodiscard]] CombinerExamples make_examples(Combiner combiner, const LabelledSet& set,
                                             const ObserveUnseen& observe_unseen,
                                             const TrainingSettings& settings, ThreadPool& pool);
}  // namespace plasmob
