#pragma once
// First, since ATen/Parallel.h alone leaves IValue incomplete, which clang refuses in C++20.
#include <torch/csrc/autograd/custom_function.h>

#include <ATen/Parallel.h>
#include <torch/optim/adamw.h>
#include <torch/types.h>

#include <cmath>
#include <numbers>

#include "plasmob/base/random.hpp"
#include "plasmob/model/torch_module.hpp"

namespace plasmob {
class Torch final : public TorchModule {
public:
    [[nodiscard]] std::unique_ptr<Network> dense_network(const ModelFile& file) const override;
    [[nodiscard]] NetworkWeights fit_network(const NetworkFit& fit, ThreadPool& pool) const override;
    [[nodiscard]] PerceptronWeights fit_perceptron(const PerceptronExamples& examples,
                                                   std::span<const std::int64_t> chosen,
                                                   const PerceptronFit& fit) const override;
};

/// plasmob's threads share the work. libtorch's own would ignore --threads and change the order of sums.
inline void use_this_thread_alone() {
    [[maybe_unused]] static const bool limited = (at::set_num_threads(1), true);
    at::init_num_threads();
}

/// Shares the memory of `values`, which nothing may write through it.
template <class Range>
torch::Tensor view_of(const Range& values, torch::IntArrayRef shape) {
    using Value = std::remove_cvref_t<decltype(values[0])>;
    return torch::from_blob(const_cast<Value*>(values.data()), shape, torch::dtype<Value>());
}

template <class T>
std::vector<T> values_of(const torch::Tensor& tensor) {
    const auto flat = tensor.detach().to(torch::dtype<T>()).contiguous();
    return {flat.template data_ptr<T>(), flat.template data_ptr<T>() + flat.numel()};
}

/// A parameter drawn from (-bound, bound) by our own generator, since libtorch's is shared by all threads.
inline torch::Tensor random_parameter(Random& random, torch::IntArrayRef shape, double bound) {
    auto tensor = torch::empty(shape);
    for (float& value : std::span(tensor.data_ptr<float>(), tensor.numel())) {
        value = static_cast<float>((2 * random.unit() - 1) * bound);
    }
    return tensor.requires_grad_();
}

/// Adam for `steps` steps on the loss that `loss_at(step)` gives, with a short warm-up and a cosine decay.
template <class Loss>
void minimise(const std::vector<torch::Tensor>& parameters, std::size_t steps, double rate, double decay,
              Loss&& loss_at) {
    torch::optim::AdamW adam(parameters, torch::optim::AdamWOptions(rate).weight_decay(decay));
    for (std::size_t step = 0; step < steps; ++step) {
        const double done = (static_cast<double>(step) + 0.5) / static_cast<double>(steps);
        const double share = std::min(1.0, done / 0.03) * (1 + std::cos(std::numbers::pi * done)) / 2;
        adam.param_groups()[0].options().set_lr(rate * share);
        adam.zero_grad();
        loss_at(step).backward();
        adam.step();
    }
}
}  // namespace plasmob
