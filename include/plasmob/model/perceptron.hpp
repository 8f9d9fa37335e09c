#pragma once
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "plasmob/model/dense.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
inline float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

/// Dense layers with ReLU, and then linear outputs.
struct PerceptronWeights {
    struct Layer {
        /// A row of outputs for each input.
        std::vector<float> weights;
        std::vector<float> bias;
    };
    std::vector<Layer> hidden;
    /// For each output, one for each unit of the last hidden layer and then the bias.
    std::vector<float> output;

    /// `prefix` tells several perceptrons of one file apart.
    void add_to(ModelWriter& model, const std::string& prefix = {}) const;
};

/// The perceptron of a model file. Thread-safe.
class Perceptron {
public:
    /// Throws UserError unless it takes `inputs` values a row, and gives `outputs`.
    Perceptron(ModelFile file, std::size_t inputs, std::size_t outputs = 1, const std::string& prefix = {});

    /// The outputs of one row after another.
    void logits(std::span<const float> rows, std::span<float> results) const;

    [[nodiscard]] std::span<const DenseLayer> hidden() const { return hidden_; }
    [[nodiscard]] std::span<const float> output() const { return output_; }

private:
    ModelFile file_;
    std::vector<DenseLayer> hidden_;
    std::span<const float> output_;
};
}  // namespace plasmob
