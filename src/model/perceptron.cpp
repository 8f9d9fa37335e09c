#include "plasmob/model/perceptron.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>
#include <utility>

namespace plasmob {
void PerceptronWeights::add_to(ModelWriter& model, const std::string& prefix) const {
    model.set(prefix + "hidden_layers", hidden.size());
    for (std::size_t layer = 0; layer < hidden.size(); ++layer) {
        model.add(fmt::format("{}weights.{}", prefix, layer), hidden[layer].weights);
        model.add(fmt::format("{}bias.{}", prefix, layer), hidden[layer].bias);
    }
    model.add(prefix + "output", output);
}

Perceptron::Perceptron(ModelFile file, std::size_t inputs, std::size_t outputs, const std::string& prefix)
    : file_(std::move(file)) {
    const auto layers = static_cast<std::size_t>(file_.number(prefix + "hidden_layers", 1, 16));
    for (std::size_t layer = 0; layer < layers; ++layer) {
        const auto bias = file_.array<float>(fmt::format("{}bias.{}", prefix, layer));
        file_.require(!bias.empty() && bias.size() % dense_width_step == 0,
                      "a layer has an impossible width");
        hidden_.push_back(
            {file_.array<float>(fmt::format("{}weights.{}", prefix, layer), inputs * bias.size()), bias});
        inputs = bias.size();
    }
    output_ = file_.array<float>(prefix + "output", outputs * (inputs + 1));
}

void Perceptron::logits(std::span<const float> rows, std::span<float> results) const {
    const std::size_t width = hidden_.back().outputs();
    const std::size_t outputs = output_.size() / (width + 1);
    thread_local std::array<std::vector<float>, 2> activations;
    for (std::size_t layer = 0; layer < hidden_.size(); ++layer) {
        auto& out = activations[layer % 2];
        out.resize(results.size() / outputs * hidden_[layer].outputs());
        apply_with_relu(hidden_[layer], rows, out);
        rows = out;
    }
    for (float* result = results.data(); result != results.data() + results.size();
         rows = rows.subspan(width)) {
        for (auto weights = output_; !weights.empty(); weights = weights.subspan(width + 1)) {
            // Several sums, which need not wait for each other.
            std::array<float, 8> sums{};
            for (std::size_t unit = 0; unit < width; unit += sums.size()) {
                for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += rows[unit + i] * weights[unit + i];
            }
            *result++ = std::reduce(sums.begin(), sums.end(), weights[width]);
        }
    }
}
}  // namespace plasmob
