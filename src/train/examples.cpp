#include "plasmob/train/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/base/error.hpp"
#include "plasmob/base/progress.hpp"

namespace plasmob {
namespace {
using Shape = ExampleKind::Shape;

std::vector<ExampleKind> kinds_for(Combiner combiner) {
    const std::size_t longest = longest_piece(combiner);
    // Users of the screen have contigs, not reads; those of the others have both.
    const bool is_screen = combiner == Combiner::screen;
    std::vector<ExampleKind> kinds = {
        {Shape::piece, {50, 99}, 3},
        {Shape::piece, {100, 400}, 18, !is_screen},
        {Shape::piece, {401, 800}, 15, true},
        {Shape::piece, {801, 1600}, 18, true},
        {Shape::piece, {1601, 4000}, 15, true},
        {Shape::piece, {4001, 10'000}, 14, true},
        {Shape::piece, {10'001, 35'000}, 7, true},
        {Shape::piece, {35'001, longest}, 2},
        {Shape::without_signal, {50, longest}, 8},
    };
    if (is_screen) {
        kinds.insert(kinds.end(), {{Shape::relative, {100, 3000}, 3}, {Shape::relative, {3001, longest}, 3}});
    } else {
        kinds.push_back({Shape::whole, {50, SIZE_MAX}, 4});
    }
    return kinds;
}

std::optional<std::size_t> screen_class(const LabelledSequence& sequence) {
    if (sequence.integrated) return std::nullopt;
    return sequence.chromosome ? 1 : 0;
}

std::size_t log_uniform(Random& random, LengthBand range) {
    return std::lround(range.shortest *
                       std::pow(static_cast<double>(range.longest) / range.shortest, random.unit()));
}

/// Random bases of any GC content, or a short unit of them repeated, exactly or not.
Sequence without_signal(Random& random, LengthBand lengths) {
    const double gc = random.unit() < 0.3 ? 0.5 : 0.2 + 0.6 * random.unit();
    Sequence bases(log_uniform(random, lengths));
    const bool repeats = random.unit() < 0.5;
    const std::size_t unit = repeats ? log_uniform(random, {1, 100}) : bases.size();
    for (std::size_t i = 0; i < bases.size(); ++i) {
        bases[i] =
            i >= unit ? bases[i - unit] : encode_base((random.unit() < gc ? "GC" : "AT")[random.below(2)]);
    }
    if (repeats && random.unit() < 0.3) mutate(bases, 0.1 * random.unit(), random);
    return bases;
}

/// Says what each example is to be. A class with more groups has more to teach and gets more examples, each
/// of less weight.
void plan(CombinerExamples& examples, const Sampler& sampler, std::size_t classes, std::size_t total) {
    for (std::size_t kind = 0; kind < examples.kinds.size(); ++kind) {
        const auto [shape, lengths, share, sets_threshold] = examples.kinds[kind];
        std::vector<double> variety(classes, 1);
        for (std::size_t c = 0; c < classes && shape != Shape::without_signal; ++c) {
            variety[c] = std::sqrt(sampler.groups(c, lengths.shortest));
        }
        const double all_variety = std::accumulate(variety.begin(), variety.end(), 0.0);
        const double wanted = static_cast<double>(total) * share / 100;
        for (std::size_t c = 0; c < classes; ++c) {
            if (variety[c] == 0) continue;
            const auto count = static_cast<std::size_t>(std::ceil(wanted * variety[c] / all_variety));
            examples.origins.insert(examples.origins.end(), count, {kind, c});
            examples.data.weights.insert(examples.data.weights.end(), count,
                                         static_cast<float>(wanted / classes / count));
        }
    }
}
}  // namespace

CombinerExamples make_examples(Combiner combiner, const LabelledSet& set, const ObserveUnseen& observe_unseen,
                               const TrainingSettings& settings, ThreadPool& pool) {
    const Task task = combiner == Combiner::mob ? Task::mob : Task::trans;
    const std::size_t classes = class_count_for(task);
    const Sampler sampler(set, classes, combiner == Combiner::screen ? screen_class : classes_for(task));
    CombinerExamples examples{kinds_for(combiner), {}, {}};
    plan(examples, sampler, classes, settings.combiner_fragments);
    PerceptronExamples& data = examples.data;
    data.rows = rows_of(combiner);
    data.inputs = inputs_of(combiner);
    data.features.resize(data.weights.size() * data.rows * data.inputs);
    data.targets.resize(data.weights.size() * data.rows);
    std::vector<std::size_t> present;
    for (std::size_t c = 0; c < classes; ++c) {
        if (sampler.groups(c) > 0) present.push_back(c);
    }
    if (present.size() < 2)
        throw UserError(fmt::format("the {} needs labelled sequences of two classes", kind_of(combiner)));

    Progress progress(fmt::format("{} examples", kind_of(combiner)), data.weights.size());
    pool.for_each(data.weights.size(), [&](std::size_t i) {
        Random random(settings.seed + 1, i);
        auto& origin = examples.origins[i];
        const ExampleKind& kind = examples.kinds[origin.kind];
        const auto add_target = [&](std::size_t of_class, float share) {
            if (classes > 2 || of_class == 1)
                data.targets[i * data.rows + (classes > 2 ? of_class : 0)] += share;
        };
        Observations seen;
        if (kind.shape == Shape::without_signal) {
            seen = observe_unseen(without_signal(random, kind.lengths), no_group);
            for (const std::size_t c : present) add_target(c, 1.0F / static_cast<float>(present.size()));
        } else {
            const Fragment fragment =
                kind.shape == Shape::whole
                    ? sampler.whole(random, origin.truth, kind.lengths.shortest)
                    : sampler.piece(random, origin.truth, kind.lengths.shortest, kind.lengths.longest);
            Sequence bases(fragment.bases.begin(), fragment.bases.end());
            if (kind.shape == Shape::relative) {
                mutate(bases, 0.03 * random.unit(), random);
            } else {
                origin.group = fragment.source->group;
            }
            seen = observe_unseen(bases, origin.group);
            add_target(origin.truth, 1);
        }
        make_features(combiner, seen, &data.features[i * data.rows * data.inputs]);
        progress.advance(1);
    });
    return examples;
}
}  // namespace plasmob
