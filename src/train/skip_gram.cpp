#include "plasmob/train/skip_gram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "plasmob/model/perceptron.hpp"

namespace plasmob {
namespace {
constexpr std::size_t words = 256;
constexpr std::size_t window = 10;
constexpr double negatives_per_pair = 5;
constexpr int passes = 150;
constexpr float learning_rate = 0.1F;

using PairCounts = std::vector<std::array<double, words>>;

PairCounts count_pairs(std::span<const SequenceView> text) {
    PairCounts ahead(words);
    std::vector<std::uint8_t> sentence;
    for (const SequenceView bases : text) {
        sentence.clear();
        for_each_kmer<4>(bases, [&](std::uint64_t kmer) { sentence.push_back(kmer); });
        for (std::size_t i = 0; i < sentence.size(); ++i) {
            for (std::size_t j = i + 1; j < std::min(sentence.size(), i + 1 + window); ++j)
                ++ahead[sentence[i]][sentence[j]];
        }
    }
    PairCounts pairs(words);
    for (std::size_t a = 0; a < words; ++a) {
        for (std::size_t b = 0; b < words; ++b) {
            const auto other_a = reverse_complement_kmer<4>(a);
            const auto other_b = reverse_complement_kmer<4>(b);
            pairs[a][b] = 1 + ahead[a][b] + ahead[b][a] + ahead[other_a][other_b] + ahead[other_b][other_a];
        }
    }
    return pairs;
}

/// Vectors that AdaGrad moves.
struct Layer {
    std::vector<WordVector> vectors = std::vector<WordVector>(words);
    std::vector<WordVector> gradients = vectors;
    std::vector<WordVector> squared_gradients = vectors;

    explicit Layer(Random& random) {
        for (WordVector& vector : vectors) {
            for (float& value : vector) value = static_cast<float>(random.unit() - 0.5) / word_dimensions;
        }
    }

    void add_gradient(std::size_t word, float slope, const WordVector& partner) {
        for (std::size_t d = 0; d < word_dimensions; ++d) gradients[word][d] += slope * partner[d];
    }

    void step() {
        for (std::size_t word = 0; word < words; ++word) {
            for (std::size_t d = 0; d < word_dimensions; ++d) {
                const float gradient = std::exchange(gradients[word][d], 0);
                squared_gradients[word][d] += gradient * gradient;
                vectors[word][d] -=
                    learning_rate * gradient / (std::sqrt(squared_gradients[word][d]) + 1e-12F);
            }
        }
    }
};
}  // namespace

std::vector<WordVector> skip_gram_vectors(std::span<const SequenceView> text, Random& random) {
    const PairCounts pairs = count_pairs(text);
    std::array<double, words> frequency{};
    std::array<double, words> noise{};
    for (std::size_t word = 0; word < words; ++word) {
        frequency[word] = std::accumulate(pairs[word].begin(), pairs[word].end(), 0.0);
        noise[word] = std::pow(frequency[word], 0.75);
    }
    const double all_pairs = std::accumulate(frequency.begin(), frequency.end(), 0.0);
    const double all_noise = std::accumulate(noise.begin(), noise.end(), 0.0);

    Layer centres(random);
    Layer contexts(random);
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t centre = 0; centre < words; ++centre) {
            const WordVector& u = centres.vectors[centre];
            for (std::size_t context = 0; context < words; ++context) {
                const WordVector& v = contexts.vectors[context];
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
