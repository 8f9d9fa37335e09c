#include <algorithm>

#include "module.hpp"

namespace plasmob {
namespace {
constexpr auto taps = static_cast<std::int64_t>(kernel_length);
constexpr auto channels = static_cast<std::int64_t>(branch_channels);

/// The frames or strands of a window, joined, and the places where a kernel lies on known symbols of one.
struct JoinedInput {
    std::vector<std::int64_t> symbols;
    std::vector<float> real_places;

    void append(std::span<const std::uint8_t> part, std::uint8_t unknown) {
        std::size_t run = 0;
        for (const std::uint8_t symbol : part) {
            run = symbol == unknown ? 0 : run + 1;
            symbols.push_back(symbol == unknown ? 0 : symbol);
            if (symbols.size() >= kernel_length) real_places.push_back(run >= kernel_length ? 1 : 0);
        }
    }

    [[nodiscard]] std::uint32_t places() const { return std::ranges::count(real_places, 1.0F); }
};

/// The network as the paper draws it, with no use made of the input being one-hot.
class DenseNetwork final : public Network {
public:
    explicit DenseNetwork(const ModelFile& file)
        : device_(torch::hasCUDA() ? torch::kCUDA : torch::kCPU),
          codon_kernels_(kernels(file, "codon_kernels", codon_count)),
          base_kernels_(kernels(file, "base_kernels", 4)) {
        const Perceptron head(file, 2 * branch_channels);
        for (const DenseLayer& layer : head.hidden()) {
            hidden_.emplace_back(copy(layer.weights).view({-1, std::ssize(layer.bias)}), copy(layer.bias));
        }
        output_ = copy(head.output());
    }

    void score(std::span<const SequenceView> windows, std::span<WindowScore> scores) const override {
        use_this_thread_alone();
        for (std::size_t i = 0; i < windows.size(); ++i) scores[i] = score_one(windows[i]);
    }

private:
    [[nodiscard]] torch::Tensor copy(std::span<const float> values) const {
        return view_of(values, {std::ssize(values)}).clone().to(device_);
    }

    [[nodiscard]] torch::Tensor kernels(const ModelFile& file, std::string_view name,
                                        std::int64_t symbols) const {
        const auto values = file.array<std::int8_t>(name, symbols * taps * channels);
        return view_of(values, {symbols, taps, channels})
            .permute({2, 0, 1})
            .to(torch::kFloat)
            .contiguous()
            .to(device_);
    }

    [[nodiscard]] torch::Tensor branch(const JoinedInput& input, const torch::Tensor& kernels) const {
        const auto symbols = view_of(input.symbols, {std::ssize(input.symbols)}).to(device_);
        const auto one_hot = torch::one_hot(symbols, kernels.size(1)).t().to(torch::kFloat).unsqueeze(0);
        const auto maps = torch::conv1d(one_hot, kernels).relu_().squeeze(0);
        return maps.mv(copy(input.real_places)) / static_cast<double>(input.places());
    }

    [[nodiscard]] WindowScore score_one(SequenceView window) const {
        const SixFrames frames(window);
        JoinedInput codons;
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame)
            codons.append(frames[frame], unknown_codon);
        if (codons.places() == 0) return {};
        Sequence reversed;
        reversed.resize(window.size());
        reverse_complement(window, reversed);
        JoinedInput bases;
        bases.append(window, unknown_base);
        bases.append(reversed, unknown_base);

        auto units = torch::cat({branch(codons, codon_kernels_), branch(bases, base_kernels_)});
        for (const auto& [weights, bias] : hidden_) units = (units.matmul(weights) + bias).relu();
        const auto logit = units.dot(output_.slice(0, 0, -1)) + output_[-1];
        return {logit.item<float>(), bases.places() / 2};
    }

    torch::Device device_;
    torch::Tensor codon_kernels_;
    torch::Tensor base_kernels_;
    std::vector<std::pair<torch::Tensor, torch::Tensor>> hidden_;
    torch::Tensor output_;
};
}  // namespace

std::unique_ptr<Network> Torch::dense_network(const ModelFile& file) const {
    use_this_thread_alone();
    return std::make_unique<DenseNetwork>(file);
}
}  // namespace plasmob

extern "C" [[gnu::visibility("default")]] const plasmob::TorchModule* plasmob_torch_module() {
    static const plasmob::Torch instance;
    return &instance;
}
