#include "plasmob/model/network.hpp"

#include <algorithm>
#include <cmath>

#include "plasmob/model/row_sums.hpp"

namespace plasmob {
namespace {
constexpr std::size_t codon_table_rows = codon_count * kernel_length;
constexpr const char* folded_prefix = "folded.";

std::vector<std::uint8_t> make_codon_rows(std::span<const std::int8_t> kernels) {
    std::vector<std::uint8_t> table(kernels.size());
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        table[table_place(codon_table_rows, i / branch_channels, i % branch_channels)] = kernels[i];
    }
    return table;
}

/// For each canonical 6-mer, what it and its reverse complement add to each unit of the dense layer.
std::vector<double> dense_inputs_by_hexamer(std::span<const std::int8_t> kernels,
                                            std::span<const float> weights) {
    const std::size_t units = weights.size() / branch_channels;
    const auto& index = canonical_index<kernel_length>;
    std::vector<double> rows(hexamer_count * units);
    for (std::uint64_t kmer = 0; kmer < index.size(); ++kmer) {
        const int strands = kmer == reverse_complement_kmer<kernel_length>(kmer) ? 2 : 1;
        for (std::size_t channel = 0; channel < branch_channels; ++channel) {
            int sum = 0;
            for (std::size_t tap = kernel_length, rest = kmer; tap-- > 0; rest /= 4)
                sum += kernels[(rest % 4 * kernel_length + tap) * branch_channels + channel];
            const double activation = strands * std::max(sum, 0);
            for (std::size_t unit = 0; unit < units; ++unit)
                rows[index[kmer] * units + unit] += activation * weights[channel * units + unit];
        }
    }
    return rows;
}

/// Nothing but an average lies between the base branch's ReLU and the dense layer, so that layer's weights
/// fold into the 6-mers' rows. Each column is stretched over 16 bits, which the new first layer undoes.
void add_folded(const NetworkWeights& network, ModelWriter& model) {
    PerceptronWeights head = network.head;
    auto& [weights, bias] = head.hidden.front();
    const std::size_t units = bias.size();
    const auto exact =
        dense_inputs_by_hexamer(network.base_kernels, std::span(weights).subspan(branch_channels * units));
    weights.resize(branch_channels * units);
    weights.resize((branch_channels + units) * units);
    std::vector<std::uint16_t> rows(exact.size());
    for (std::size_t unit = 0; unit < units; ++unit) {
        double least = exact[unit];
        double most = exact[unit];
        for (std::size_t i = unit; i < exact.size(); i += units) {
            least = std::min(least, exact[i]);
            most = std::max(most, exact[i]);
        }
        const double step = most > least ? (most - least) / UINT16_MAX : 1;
        for (std::size_t i = unit; i < exact.size(); i += units)
            rows[i] = std::lround((exact[i] - least) / step);
        weights[(branch_channels + unit) * units + unit] = static_cast<float>(step);
        // A row stands for two places, one on each strand.
        bias[unit] += static_cast<float>(least / 2);
    }
    model.add("hexamer_rows", rows);
    head.add_to(model, folded_prefix);
}

/// Divides the first `width` sums of each window by its places.
void average(const SymbolRuns& input, float* sums, std::size_t width, std::size_t stride) {
    for (const std::uint32_t places : input.places) {
        const float share = 1.0F / static_cast<float>(std::max(places, 1U));
        for (std::size_t column = 0; column < width; ++column) sums[column] *= share;
        sums += stride;
    }
}

std::size_t units_of(const ModelFile& file) {
    const std::size_t units = file.array<float>(std::string(folded_prefix) + "bias.0").size();
    file.require(units % tile_columns == 0, "a layer has an impossible width");
    return units;
}
}  // namespace

void NetworkWeights::add_to(ModelWriter& model) const {
    model.add("codon_kernels", codon_kernels);
    model.add("base_kernels", base_kernels);
    head.add_to(model);
    model.add("codon_rows", make_codon_rows(codon_kernels));
    add_folded(*this, model);
}

LookupNetwork::LookupNetwork(const ModelFile& file)
    : codon_rows_(file.array<std::uint8_t>("codon_rows", codon_table_rows * branch_channels)),
      hexamer_rows_(file.array<std::uint16_t>("hexamer_rows", hexamer_count * units_of(file))),
      head_(file, branch_channels + units_of(file), 1, folded_prefix) {}

void LookupNetwork::score(std::span<const SequenceView> windows, std::span<WindowScore> scores) const {
    if (windows.empty()) return;
    thread_local NetworkInput input;
    thread_local std::vector<float> features;
    thread_local std::vector<float> logits;
    const std::size_t units = head_.hidden().front().outputs();
    const std::size_t stride = branch_channels + units;
    input.assign(windows);
    features.assign(windows.size() * stride, 0);
    logits.resize(windows.size());

    add_codon_sums(codon_rows_.data(), input.codons(), features.data(), stride);
    add_hexamer_sums(hexamer_rows_, input.hexamers(), &features[branch_channels], stride);
    average(input.codons(), features.data(), branch_channels, stride);
    average(input.hexamers(), &features[branch_channels], units, stride);
    head_.logits(features, logits);
    for (std::size_t i = 0; i < windows.size(); ++i) {
        scores[i] = {logits[i], input.codons().places[i] > 0 ? input.hexamers().places[i] / 2 : 0};
    }
}
}  // namespace plasmob
