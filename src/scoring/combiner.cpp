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
}  // namespace

ClassScores probabilities(const Perceptron& perceptron, std::span<const float> features, Combiner combiner) {
    ClassScores scores{};
    perceptron.logits(features, std::span(scores).first(rows_of(combiner)));
    if (combiner != Combiner::mob) return {sigmoid(scores[0])};
    const float best = std::ranges::max(scores);
    // The floor leaves some weight to share out when the prior rules the best class out.
    for (float& score : scores) score = std::exp(std::max(score - best, -60.0F));
    return normalised(scores);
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
