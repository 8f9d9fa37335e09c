#include <bit>

#include "module.hpp"
#include "plasmob/train/pooled_convolution.hpp"

namespace plasmob {
namespace {
using torch::Tensor;
using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

constexpr auto taps = static_cast<std::int64_t>(kernel_length);
constexpr auto channels = static_cast<std::int64_t>(branch_channels);
constexpr auto tiles = static_cast<std::int64_t>(PooledConvolution::tiles);
constexpr auto tile_channels = static_cast<std::int64_t>(PooledConvolution::tile_channels);

struct Pooled : torch::autograd::Function<Pooled> {
    static Tensor forward(AutogradContext* context, const Tensor& table,
                          const PooledConvolution* convolution) {
        auto averages = torch::zeros({tiles, std::ssize(convolution->input->places), tile_channels});
        convolution->forward(table.data_ptr<float>(), averages.data_ptr<float>());
        context->save_for_backward({table});
        context->saved_data["convolution"] = std::bit_cast<std::int64_t>(convolution);
        return averages;
    }

    static variable_list backward(AutogradContext* context, variable_list incoming) {
        // A context holds no pointers, so the address was saved as a number.
        const auto* convolution =
            std::bit_cast<const PooledConvolution*>(context->saved_data["convolution"].toInt());
        const Tensor table = context->get_saved_variables()[0];
        const Tensor averages_gradient = incoming[0].contiguous();
        auto gradient = torch::zeros_like(table);
        convolution->backward(table.data_ptr<float>(), averages_gradient.data_ptr<float>(),
                              gradient.data_ptr<float>());
        return {gradient, Tensor()};
    }
};

/// [row][channel] as [tile][row][channel of the tile].
Tensor tiled(const Tensor& rows) {
    return rows.reshape({-1, tiles, tile_channels}).transpose(0, 1).contiguous();
}

Tensor pooled(const Tensor& table, const PooledConvolution& convolution) {
    return Pooled::apply(table, &convolution).transpose(0, 1).reshape({-1, channels});
}

/// One branch's kernels. They are rounded in the forward pass, so the network learns what it will be run
/// with.
struct Kernels {
    Tensor weights;
    Tensor bias = torch::zeros({channels}).requires_grad_();

    /// [symbol][tap][channel] in whole steps, with the bias in the first tap. The batch norm that follows
    /// makes the size of a channel's step immaterial.
    [[nodiscard]] Tensor rounded() const {
        // Rounding six taps moves a sum by at most 3, which keeps it within 127.
        constexpr double widest_sum = 124;
        const Tensor highest = weights.detach().amax(0);
        const Tensor lowest = weights.detach().amin(0);
        const Tensor middle = (highest + lowest) / 2;
        const Tensor offset = bias + middle.sum(0);
        const Tensor reach = (highest - middle).sum(0) + offset.detach().abs();
        const Tensor first_tap = torch::eye(taps, 1);
        const Tensor steps = (weights - middle + first_tap * offset) * (widest_sum / reach);
        return steps + (steps.round() - steps).detach();
    }
};

struct BatchNorm {
    static constexpr double epsilon = 1e-3;
    Tensor mean;
    Tensor variance;
    Tensor gain;
    Tensor shift;

    explicit BatchNorm(std::int64_t width)
        : mean(torch::zeros({width})),
          variance(torch::ones({width})),
          gain(torch::ones({width}).requires_grad_()),
          shift(torch::zeros({width}).requires_grad_()) {}

    [[nodiscard]] Tensor operator()(const Tensor& batch, std::size_t step) const {
        const double momentum = std::max(0.01, 1.0 / static_cast<double>(step + 1));
        return torch::batch_norm(batch, gain, shift, mean, variance, true, momentum, epsilon, false);
    }

    /// The layer that does to this norm's input what (weights, bias) does to its output.
    [[nodiscard]] PerceptronWeights::Layer folded_into(const Tensor& weights, const Tensor& bias) const {
        const Tensor scale = gain / (variance + epsilon).sqrt();
        return {values_of<float>(scale.unsqueeze(1) * weights),
                values_of<float>((shift - mean * scale).matmul(weights) + bias)};
    }
};

/// [canonical 6-mer][base x tap], for one strand of each.
Tensor one_hot_hexamers(bool reversed) {
    auto one_hot = torch::zeros({hexamer_count, 4 * taps});
    auto cells = one_hot.accessor<float, 2>();
    const auto& index = canonical_index<kernel_length>;
    for (std::uint64_t kmer = 0; kmer < index.size(); ++kmer) {
        const auto opposite = reverse_complement_kmer<kernel_length>(kmer);
        if (opposite < kmer) continue;
        auto bases = reversed ? opposite : kmer;
        for (std::int64_t tap = taps; tap-- > 0; bases /= 4) cells[index[kmer]][bases % 4 * taps + tap] = 1;
    }
    return one_hot;
}
}  // namespace

NetworkWeights Torch::fit_network(const NetworkFit& fit, ThreadPool& pool) const {
    use_this_thread_alone();
    Random random(fit.seed);
    const auto units = static_cast<std::int64_t>(fit.hidden_units);
    const Kernels codon{random_parameter(random, {codon_count, taps, channels}, 0.05)};
    const Kernels base{random_parameter(random, {4, taps, channels}, 0.2)};
    const BatchNorm pooled_norm(2 * channels);
    const Tensor hidden = random_parameter(random, {2 * channels, units}, 0.05);
    const Tensor hidden_bias = torch::zeros({units}).requires_grad_();
    const BatchNorm hidden_norm(units);
    const Tensor output = random_parameter(random, {units, 1}, 0.05);
    const Tensor output_bias = torch::zeros({1}).requires_grad_();

    const Tensor forward_hexamers = one_hot_hexamers(false);
    const Tensor reverse_hexamers = one_hot_hexamers(true);
    NetworkInput input;
    std::vector<float> labels;
    const PooledConvolution over_codons{&input.codons(), codon_count, kernel_length, &pool};
    const PooledConvolution over_hexamers{&input.hexamers(), hexamer_count, 1, &pool};

    const std::vector<Tensor> parameters = {codon.weights,    codon.bias,        base.weights, base.bias,
                                            pooled_norm.gain, pooled_norm.shift, hidden,       hidden_bias,
                                            hidden_norm.gain, hidden_norm.shift, output,       output_bias};
    minimise(parameters, fit.steps, 3e-3, 0.05, [&](std::size_t step) {
        fit.next_batch(step, input, labels);
        const Tensor base_kernels = base.rounded().view({-1, channels});
        const Tensor hexamer_rows =
            forward_hexamers.mm(base_kernels).relu_() + reverse_hexamers.mm(base_kernels).relu_();
        const Tensor averages = torch::cat(
            {pooled(tiled(codon.rounded()), over_codons), pooled(tiled(hexamer_rows), over_hexamers)}, 1);
        const Tensor activations = torch::addmm(hidden_bias, pooled_norm(averages, step), hidden).relu();
        const Tensor logits = torch::addmm(output_bias, hidden_norm(activations, step), output);
        return torch::binary_cross_entropy_with_logits(logits, view_of(labels, {std::ssize(labels), 1}));
    });

    auto last = hidden_norm.folded_into(output, output_bias);
    last.weights.push_back(last.bias[0]);
    return {values_of<std::int8_t>(codon.rounded().round()),
            values_of<std::int8_t>(base.rounded().round()),
            {{pooled_norm.folded_into(hidden, hidden_bias)}, last.weights}};
}
}  // namespace plasmob
