#include "plasmob/model/perceptron.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>
#include <utility>

namespace plasmob {
void PerceptronWeights::add_to(ModelWriter& model) const {
    model.set("hidden_layers", hidden.size());
    for (std::size_t layer = 0; layer < hidden.size(); ++layer) {
        model.add(fmt::format("weights.{}", layer), hidden[layer].weights);
        model.add(fmt::format("bias.{}", layer), hidden[layer].bias);
    }
    model.add("output", output);
}

Perceptron::Perceptron(ModelFile file, std::size_t inputs) : file_(std::move(file)) {
    const auto layers = static_cast<std::size_t>(file_.number("hidden_layers", 1, 16));
    for (std::size_t layer = 0; layer < layers; ++layer) {
        const auto bias = file_.array<float>(fmt::format("bias.{}", layer));
        file_.require(!bias.empty() && bias.size() % dense_width_step == 0,
                      "a layer has an impossible width");
        hidden_.push_back({file_.array<float>(fmt::format("weights.{}", layer), inputs * bias.size()), bias});
        inputs = bias.size();
    }
    output_ = file_.array<float>("output", inputs + 1);
}

void Perceptron::logits(std::span<const float> rows, std::span<float> results) const {
    thread_local std::array<std::vector<float>, 2> activations;
    for (std::size_t layer = 0; layer < hidden_.size(); ++layer) {
        auto& out = activations[layer % 2];
        out.resize(results.size() * hidden_[layer].outputs());
        apply_with_relu(hidden_[layer], rows, out);
        rows = out;
    }
    const std::size_t width = output_.size() - 1;
    for (std::size_t row = 0; row < results.size(); ++row) {
        const auto units = rows.subspan(row * width, width);
        results[row] = std::transform_reduce(units.begin(), units.end(), output_.begin(), output_.back());
    }
}
}  // namespace plasmob
