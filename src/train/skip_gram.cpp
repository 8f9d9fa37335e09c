#include "plasmob/train/skip_gram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "plasmob/model/perceptron.hpp"

namespace plasmob {
namespace {
constexpr std::size_t tetramers = 256;
constexpr std::size_t window = 10;
constexpr double negatives_per_pair = 5;
constexpr int passes = 150;
constexpr float learning_rate = 0.1F;

using PairCounts = std::vector<std::array<double, tetramers>>;

PairCounts count_pairs(std::span<const SequenceView> text) {
    PairCounts ahead(tetramers);
    std::vector<std::uint8_t> sentence;
    for (const SequenceView bases : text) {
        sentence.clear();
        for_each_kmer<4>(bases, [&](std::uint64_t kmer) { sentence.push_back(kmer); });
        for (std::size_t i = 0; i < sentence.size(); ++i) {
            for (std::size_t j = i + 1; j < std::min(sentence.size(), i + 1 + window); ++j)
                ++ahead[sentence[i]][sentence[j]];
        }
    }
    PairCounts pairs(tetramers);
    for (std::size_t a = 0; a < tetramers; ++a) {
        for (std::size_t b = 0; b < tetramers; ++b) {
            const auto other_a = reverse_complement_kmer<4>(a);
            const auto other_b = reverse_complement_kmer<4>(b);
            pairs[a][b] = 1 + ahead[a][b] + ahead[b][a] + ahead[other_a][other_b] + ahead[other_b][other_a];
        }
    }
    return pairs;
}

/// Vectors that AdaGrad moves.
struct Layer {
    std::vector<TetramerVector> vectors = std::vector<TetramerVector>(tetramers);
    std::vector<TetramerVector> gradients = vectors;
    std::vector<TetramerVector> squared_gradients = vectors;

    explicit Layer(Random& random) {
        for (TetramerVector& vector : vectors) {
            for (float& value : vector)
                value = static_cast<float>(random.unit() - 0.5) / embedding_dimensions;
        }
    }

    void add_gradient(std::size_t tetramer, float slope, const TetramerVector& partner) {
        for (std::size_t d = 0; d < embedding_dimensions; ++d) gradients[tetramer][d] += slope * partner[d];
    }

    void step() {
        for (std::size_t tetramer = 0; tetramer < tetramers; ++tetramer) {
            for (std::size_t d = 0; d < embedding_dimensions; ++d) {
                const float gradient = std::exchange(gradients[tetramer][d], 0);
                squared_gradients[tetramer][d] += gradient * gradient;
                vectors[tetramer][d] -=
                    learning_rate * gradient / (std::sqrt(squared_gradients[tetramer][d]) + 1e-12F);
            }
        }
    }
};
}  // namespace

std::vector<TetramerVector> skip_gram_vectors(std::span<const SequenceView> text, Random& random) {
    const PairCounts pairs = count_pairs(text);
    std::array<double, tetramers> frequency{};
    std::array<double, tetramers> noise{};
    for (std::size_t tetramer = 0; tetramer < tetramers; ++tetramer) {
        frequency[tetramer] = std::accumulate(pairs[tetramer].begin(), pairs[tetramer].end(), 0.0);
        noise[tetramer] = std::pow(frequency[tetramer], 0.75);
    }
    const double all_pairs = std::accumulate(frequency.begin(), frequency.end(), 0.0);
    const double all_noise = std::accumulate(noise.begin(), noise.end(), 0.0);

    Layer centres(random);
    Layer contexts(random);
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t centre = 0; centre < tetramers; ++centre) {
            const TetramerVector& u = centres.vectors[centre];
            for (std::size_t context = 0; context < tetramers; ++context) {
                const TetramerVector& v = contexts.vectors[context];
                const double real = pairs[centre][context];
                const double sampled = negatives_per_pair * frequency[centre] * noise[context] / all_noise;
                const double belief = sigmoid(std::transform_reduce(u.begin(), u.end(), v.begin(), 0.0F));
                const auto slope = static_cast<float>(((real + sampled) * belief - real) / all_pairs);
                centres.add_gradient(centre, slope, v);
                contexts.add_gradient(context, slope, u);
            }
        }
        centres.step();
        contexts.step();
    }
    return centres.vectors;
}
}  // namespace plasmob
