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

TransSignature trans_signature(const Network& network, SequenceView bases, Part part) {
    // Enough windows to pay for bringing each table tile into the cache, and few enough to stay in L2.
    constexpr std::size_t batch_size = 32;
    const Windows windows(bases.size(), network_window);
    const Interval taken = part.of(windows.size());
    std::array<SequenceView, batch_size> batch;
    std::array<WindowScore, batch_size> scores;
    TransSignature signature;
    for (std::size_t first = taken.begin; first < taken.end; first += batch_size) {
        const std::size_t count = std::min(batch_size, taken.end - first);
        for (std::size_t i = 0; i < count; ++i) batch[i] = slice(bases, windows[first + i]);
        network.score(std::span(batch).first(count), std::span(scores).first(count));
        for (const auto [logit, hexamers] : std::span(scores).first(count)) {
            const double weight = hexamers;
            signature.merge({weight, weight * sigmoid(logit), weight * logit, weight * logit * logit});
        }
    }
    return signature;
}
}  // namespace plasmob
