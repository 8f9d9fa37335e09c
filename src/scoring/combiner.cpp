#include "plasmob/scoring/combiner.hpp"

#include <algorithm>
#include <numeric>

namespace plasmob {
namespace {
ClassScores normalised(ClassScores scores) {
    const float total = std::accumulate(scores.begin(), scores.end(), 0.0F);
    for (float& score : scores) score /= total;
    return scores;
}

ClassScores softmax(std::span<const float> logits) {
    const float best = std::ranges::max(logits);
    ClassScores scores{};
    // The floor leaves some weight to share out when the prior rules the best class out.
    for (std::size_t c = 0; c < class_count; ++c) scores[c] = std::exp(std::max(logits[c] - best, -60.0F));
    return normalised(scores);
}
}  // namespace

void probabilities(const Perceptron& perceptron, std::span<const float> features, Combiner combiner,
                   std::span<ClassScores> scores) {
    const std::size_t rows = rows_of(combiner);
    thread_local std::vector<float> logits;
    logits.resize(scores.size() * rows);
    perceptron.logits(features, logits);
    for (std::size_t i = 0; i < scores.size(); ++i)
        scores[i] = rows > 1 ? softmax({&logits[i * rows], rows}) : ClassScores{sigmoid(logits[i])};
}

ClassScores with_prior(ClassScores scores, const ClassScores& groups) {
    for (std::size_t c = 0; c < class_count; ++c) scores[c] *= groups[c];
    return normalised(scores);
}

std::string_view threshold_setting(Combiner combiner, Prior prior) {
    return combiner == Combiner::mob && prior == Prior::equal ? "threshold_equal_prior" : "threshold";
}

std::vector<std::string_view> parts_of(Combiner combiner) {
    switch (combiner) {
        case Combiner::mob:
            return {"mob", "markers", "words"};
        case Combiner::trans:
            return {"trans", "mob", "markers", "words"};
        case Combiner::screen:
            return {"words", "chromosomes"};
    }
    return {};
}
}  // namespace plasmob
