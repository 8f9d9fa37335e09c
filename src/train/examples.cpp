#include "plasmob/train/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/base/error.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/scoring/combiner.hpp"

namespace plasmob {
namespace {
using Form = ExampleKind::Form;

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

/// The class of the sequences that examples of a class are made from.
std::size_t source_class(const CombinerRecipe& recipe, std::size_t of_class) {
    return recipe.make_second_class != nullptr ? 0 : of_class;
}

/// Each class's share of the weight; 0 for one that the set lacks.
std::vector<double> shares_of(const CombinerRecipe& recipe, const Sampler& sampler) {
    std::vector<double> shares(recipe.classes.size());
    for (std::size_t c = 0; c < shares.size(); ++c) {
        if (sampler.groups(source_class(recipe, c)) > 0)
            shares[c] = recipe.emphasis.empty() ? 1 : recipe.emphasis[c];
    }
    if (std::ranges::count(shares, 0) + 2 > std::ssize(shares))
        throw UserError(fmt::format("the {} needs labelled sequences of two classes", recipe.kind));
    const double all = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= all;
    return shares;
}

/// Says what each example is to be. A class with more groups has more to teach and gets more examples, each
/// of less weight.
void plan(CombinerExamples& examples, const CombinerRecipe& recipe, const Sampler& sampler,
          std::span<const double> shares, std::size_t total) {
    for (std::size_t kind = 0; kind < recipe.examples.size(); ++kind) {
        const ExampleKind& about = recipe.examples[kind];
        std::vector<double> variety(shares.begin(), shares.end());
        for (std::size_t c = 0; c < shares.size() && about.form != Form::without_signal; ++c)
            variety[c] =
                std::sqrt(shares[c] * sampler.groups(source_class(recipe, c), about.lengths.shortest));
        const double all_variety = std::accumulate(variety.begin(), variety.end(), 0.0);
        const double wanted = static_cast<double>(total) * about.share / 100;
        for (std::size_t c = 0; c < shares.size(); ++c) {
            if (variety[c] == 0) continue;
            const auto count = static_cast<std::size_t>(std::ceil(wanted * variety[c] / all_variety));
            examples.sources.insert(examples.sources.end(), count, {kind, c});
            examples.data.weights.insert(examples.data.weights.end(), count,
                                         static_cast<float>(wanted * shares[c] / count));
        }
    }
}

Observations observe_example(const CombinerRecipe& recipe, const Sampler& sampler,
                             const ObserveUnseen& observe_unseen, Random& random, ExampleSource& source) {
    const ExampleKind& kind = recipe.examples[source.kind];
    const std::size_t from = source_class(recipe, source.truth);
    if (kind.form == Form::without_signal)
        return observe_unseen(without_signal(random, kind.lengths), no_group);
    const Fragment fragment = kind.form == Form::whole
                                  ? sampler.whole(random, from, kind.lengths.shortest)
                                  : sampler.piece(random, from, kind.lengths.shortest, kind.lengths.longest);
    Sequence bases(fragment.bases.begin(), fragment.bases.end());
    if (kind.form == Form::relative) {
        mutate(bases, 0.03 * random.unit(), random);
    } else {
        source.group = fragment.source->group;
    }
    if (from != source.truth) recipe.make_second_class(bases, random);
    Observations seen = observe_unseen(bases, source.group);
    source.length = bases.size();
    const auto shows_relaxase = [](const MarkerHit& hit) { return is_relaxase(hit.marker.gene); };
    source.mobile_unseen =
        fragment.source->is_conjugative() && std::ranges::none_of(seen.markers.hits, shows_relaxase);
    return seen;
}
}  // namespace

CombinerExamples make_examples(const CombinerRecipe& recipe, const LabelledSet& set,
                               const ObserveUnseen& observe_unseen, const TrainingSettings& settings,
                               ThreadPool& pool) {
    const Sampler sampler(set, recipe.classes.size(), recipe.class_of);
    const std::vector<double> shares = shares_of(recipe, sampler);
    const Features features(recipe.features);
    CombinerExamples examples;
    for (std::size_t c = 0; c < shares.size(); ++c) {
        if (shares[c] > 0 || recipe.features.row_for_each_class) examples.classes.push_back(c);
    }
    plan(examples, recipe, sampler, shares, std::lround(settings.combiner_fragments * recipe.example_factor));
    PerceptronExamples& data = examples.data;
    const std::size_t logits = logits_for(examples.classes.size());
    data.rows = features.rows();
    data.inputs = features.inputs();
    data.outputs = logits / data.rows;
    data.features.resize(data.weights.size() * data.rows * data.inputs);
    data.targets.resize(data.weights.size() * logits);

    Progress progress(fmt::format("{} examples", recipe.kind), data.weights.size());
    pool.for_each(data.weights.size(), [&](std::size_t i) {
        Random random(settings.seed + 1, i);
        ExampleSource& source = examples.sources[i];
        const ExampleKind& kind = recipe.examples[source.kind];
        features.write(observe_example(recipe, sampler, observe_unseen, random, source),
                       &data.features[i * data.rows * data.inputs]);
        float* target = &data.targets[i * logits];
        for (const std::size_t c : std::span(examples.classes).last(logits))
            *target++ = kind.form == Form::without_signal ? static_cast<float>(shares[c])
                        : c == source.truth               ? 1
                                                          : 0;
        progress.advance(1);
    });
    return examples;
}
}  // namespace plasmob
