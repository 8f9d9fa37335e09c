#include <algorithm>

#include "module.hpp"

namespace plasmob {
using torch::Tensor;

PerceptronWeights Torch::fit_perceptron(const PerceptronExamples& examples,
                                        std::span<const std::int64_t> chosen,
                                        const PerceptronFit& fit) const {
    constexpr std::size_t batch_size = 256;
    constexpr std::size_t fewest_steps = 200;
    use_this_thread_alone();
    Random random(fit.seed);
    const auto rows = static_cast<std::int64_t>(examples.rows);
    const auto inputs = static_cast<std::int64_t>(examples.inputs);
    const auto outputs = static_cast<std::int64_t>(examples.outputs);
    const std::size_t hidden_layers = fit.hidden_units.size();
    const Tensor features = view_of(examples.features, {std::ssize(examples.weights), rows, inputs});
    const Tensor targets = view_of(examples.targets, {std::ssize(examples.weights), rows * outputs});
    const Tensor importance = view_of(examples.weights, {std::ssize(examples.weights)});

    std::vector<std::int64_t> order(chosen.begin(), chosen.end());
    const auto batch_of = [&](std::size_t first, std::size_t count) {
        const auto taken = std::span(order).subspan(first, std::min(count, order.size() - first));
        return view_of(taken, {std::ssize(taken)});
    };
    random.shuffle(order);
    const Tensor sample = features.index_select(0, batch_of(0, 20'000)).view({-1, inputs});
    const Tensor mean = sample.mean(0);
    // The floor keeps a feature that hardly varied in training from swamping the rest later.
    const Tensor scale = 1 / (sample.std(0, false) + 0.05);

    std::vector<Tensor> parameters;
    for (std::size_t layer = 0; layer <= hidden_layers; ++layer) {
        const std::int64_t from = layer == 0 ? inputs : fit.hidden_units[layer - 1];
        const std::int64_t to = layer == hidden_layers ? outputs : fit.hidden_units[layer];
        parameters.push_back(random_parameter(random, {from, to}, 1 / std::sqrt(from)));
        parameters.push_back(torch::zeros({to}).requires_grad_());
    }
    // The first layer as it applies to features that are not standardised.
    const auto layer_at = [&](std::size_t layer) -> std::pair<Tensor, Tensor> {
        if (layer > 0) return {parameters[2 * layer], parameters[2 * layer + 1]};
        const Tensor weights = scale.unsqueeze(1) * parameters[0];
        return {weights, parameters[1] - mean.matmul(weights)};
    };

    const std::size_t batches = std::max<std::size_t>(1, order.size() / batch_size);
    minimise(parameters, std::max(fewest_steps, fit.passes * batches), 4e-3, fit.weight_decay,
             [&](std::size_t step) {
                 if (step % batches == 0) random.shuffle(order);
                 const Tensor batch = batch_of(step % batches * batch_size, batch_size);
                 Tensor units = features.index_select(0, batch).view({-1, inputs});
                 for (std::size_t layer = 0; layer <= hidden_layers; ++layer) {
                     const auto [weights, bias] = layer_at(layer);
                     units = torch::addmm(bias, layer == 0 ? units : units.relu_(), weights);
                 }
                 const Tensor logits = units.view({-1, rows * outputs});
                 const Tensor wanted = targets.index_select(0, batch);
                 const Tensor losses = rows * outputs == 1 ? torch::softplus(logits) - wanted * logits
                                                           : -wanted * logits.log_softmax(1);
                 return (losses.sum(1) * importance.index_select(0, batch)).mean();
             });

    PerceptronWeights result;
    for (std::size_t layer = 0; layer < hidden_layers; ++layer) {
        const auto [weights, bias] = layer_at(layer);
        result.hidden.push_back({values_of<float>(weights), values_of<float>(bias)});
    }
    const auto [weights, bias] = layer_at(hidden_layers);
    result.output = values_of<float>(torch::cat({weights, bias.unsqueeze(0)}).t());
    return result;
}
}  // namespace plasmob
