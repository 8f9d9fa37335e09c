#include "plasmob/trans/signature.hpp"

#include <algorithm>
#include <array>

namespace plasmob {
void TransSignature::merge(const TransSignature& other) {
    weight += other.weight;
    score_sum += other.score_sum;
    logit_sum += other.logit_sum;
    squared_logit_sum += other.squared_logit_sum;
}

std::vector<TransSignature> trans_signatures(const Network& network,
                                             std::span<const SequencePortion> portions) {
    // Enough windows to pay for bringing each table tile into the cache, and few enough to stay in L2.
    constexpr std::size_t batch_size = 36;
    std::array<SequenceView, batch_size> batch;
    std::array<TransSignature*, batch_size> owners{};
    std::size_t count = 0;
    const auto score_batch = [&] {
        std::array<WindowScore, batch_size> scores;
        network.score(std::span(batch).first(count), std::span(scores).first(count));
        for (std::size_t i = 0; i < count; ++i) {
            const double weight = scores[i].weight;
            const float logit = scores[i].logit;
            owners[i]->merge({weight, weight * sigmoid(logit), weight * logit, weight * logit * logit});
        }
        count = 0;
    };
    std::vector<TransSignature> signatures(portions.size());
    for (std::size_t i = 0; i < portions.size(); ++i) {
        portions[i].for_each_window(network_window, [&](SequenceView window) {
            batch[count] = window;
            owners[count] = &signatures[i];
            if (++count == batch_size) score_batch();
        });
    }
    score_batch();
    return signatures;
}
}  // namespace plasmob
