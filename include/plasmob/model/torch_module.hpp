#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/model/network.hpp"

namespace plasmob {
struct NetworkFit {
    std::size_t steps = 0;
    std::size_t hidden_units = 64;
    std::uint64_t seed = 0;
    /// Gives the windows of a step and their labels, 1 for transmissible.
    std::function<void(std::size_t step, NetworkInput& input, std::vector<float>& labels)> next_batch;
};

/// Examples for a perceptron. An example's logits are the outputs of all its rows. A single one is fitted to
/// a probability, and of several, their softmax is.
struct PerceptronExamples {
    std::size_t rows = 1;
    std::size_t inputs = 0;
    std::size_t outputs = 1;
    /// [example][row][input]
    std::vector<float> features;
    /// [example][logit]
    std::vector<float> targets;
    /// [example]
    std::vector<float> weights;
};

struct PerceptronFit {
    /// Each is a multiple of dense_width_step.
    std::vector<std::size_t> hidden_units = {64, 64};
    std::size_t passes = 2;
    double weight_decay = 0.1;
    std::uint64_t seed = 0;
};

/// All that plasmob asks of libtorch. Results follow from the seed, whatever the number of threads.
class TorchModule {
public:
    virtual ~TorchModule() = default;

    /// The network of a model file as dense convolutions over one-hot input, on CUDA where there is one.
    [[nodiscard]] virtual std::unique_ptr<Network> dense_network(const ModelFile& file) const = 0;
    [[nodiscard]] virtual NetworkWeights fit_network(const NetworkFit& fit, ThreadPool& pool) const = 0;
    /// Fits on the examples numbered in `chosen`. Thread-safe.
    [[nodiscard]] virtual PerceptronWeights fit_perceptron(const PerceptronExamples& examples,
                                                           std::span<const std::int64_t> chosen,
                                                           const PerceptronFit& fit) const = 0;
};

/// Loads the module at the first call: libtorch takes far longer to start than most jobs take to run.
/// Throws UserError when this plasmob was built or installed without it.
[[nodiscard]] const TorchModule& torch_module();
}  // namespace plasmob
