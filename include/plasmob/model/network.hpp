#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/model/model_file.hpp"
#include "plasmob/model/network_input.hpp"
#include "plasmob/model/perceptron.hpp"

namespace plasmob {
/// The PlasTrans network with its batch norms folded away. Kernels are [symbol][tap][channel], with the bias
/// in the first tap. They are trained as whole numbers of which any six sum to within an 8-bit integer, so
/// that table look-up in 8 bits is exact.
struct NetworkWeights {
    std::vector<std::int8_t> codon_kernels;
    std::vector<std::int8_t> base_kernels;
    /// Takes the codon branch's averages and then the base branch's.
    PerceptronWeights head;

    /// Adds the weights, and the look-up tables made from them.
    void add_to(ModelWriter& model) const;
};

struct WindowScore {
    float logit = 0;
    /// The window's 6-mers; 0 if unknown bases leave no place for a codon kernel, and `logit` means nothing.
    std::uint32_t weight = 0;
};

/// A way to run the network. Thread-safe.
class Network {
public:
    virtual ~Network() = default;
    /// Each window has at most network_window bases. Its score does not depend on the other windows.
    virtual void score(std::span<const SequenceView> windows, std::span<WindowScore> scores) const = 0;
};

/// The fast way: sums of table rows.
class LookupNetwork final : public Network {
public:
    explicit LookupNetwork(const ModelFile& file);
    void score(std::span<const SequenceView> windows, std::span<WindowScore> scores) const override;

private:
    std::span<const std::uint8_t> codon_rows_;
    std::span<const std::uint16_t> hexamer_rows_;
    /// Takes the codon branch's averages and then the mean of the 6-mers' rows.
    Perceptron head_;
};
}  // namespace plasmob
