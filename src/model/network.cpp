#include "plasmob/model/network.hpp"

#include <algorithm>

#include "plasmob/model/row_sums.hpp"

namespace plasmob {
namespace {
constexpr std::size_t codon_table_rows = codon_count * kernel_length;
constexpr std::size_t feature_count = 2 * branch_channels;

std::vector<std::uint8_t> make_codon_rows(std::span<const std::int8_t> kernels) {
    std::vector<std::uint8_t> table(kernels.size());
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        table[table_place(codon_table_rows, i / branch_channels, i % branch_channels)] = kernels[i];
    }
    return table;
}

/// A row holds the activations of a 6-mer plus those of its reverse complement.
std::vector<std::uint8_t> make_hexamer_rows(std::span<const std::int8_t> kernels) {
    const auto activation = [&](std::uint64_t kmer, std::size_t channel) {
        int sum = 0;
        for (std::size_t tap = kernel_length; tap-- > 0; kmer /= 4) {
            sum += kernels[(kmer % 4 * kernel_length + tap) * branch_channels + channel];
        }
        return std::max(sum, 0);
    };
    const auto& index = canonical_index<kernel_length>;
    std::vector<std::uint8_t> table(hexamer_count * branch_channels);
    for (std::uint64_t kmer = 0; kmer < index.size(); ++kmer) {
        for (std::size_t channel = 0; channel < branch_channels; ++channel) {
            table[table_place(hexamer_count, index[kmer], channel)] =
                activation(kmer, channel) + activation(reverse_complement_kmer<kernel_length>(kmer), channel);
        }
    }
    return table;
}

void average(const SymbolRuns& input, float* sums) {
    for (const std::uint32_t places : input.places) {
        const float share = 1.0F / static_cast<float>(std::max(places, 1U));
        for (std::size_t channel = 0; channel < branch_channels; ++channel) sums[channel] *= share;
        sums += feature_count;
    }
}
}  // namespace

void NetworkWeights::add_to(ModelWriter& model) const {
    model.add("codon_kernels", codon_kernels);
    model.add("base_kernels", base_kernels);
    model.add("codon_rows", make_codon_rows(codon_kernels));
    model.add("hexamer_rows", make_hexamer_rows(base_kernels));
    head.add_to(model);
}

LookupNetwork::LookupNetwork(const ModelFile& file)
    : head_(file, feature_count),
      codon_rows_(file.array<std::uint8_t>("codon_rows", codon_table_rows * branch_channels)),
      hexamer_rows_(file.array<std::uint8_t>("hexamer_rows", hexamer_count * branch_channels)) {}

void LookupNetwork::score(std::span<const SequenceView> windows, std::span<WindowScore> scores) const {
    if (windows.empty()) return;
    thread_local NetworkInput input;
    thread_local std::vector<float> features;
    thread_local std::vector<float> logits;
    input.assign(windows);
    features.assign(windows.size() * feature_count, 0);
    logits.resize(windows.size());

    add_codon_sums(codon_rows_.data(), input.codons(), features.data(), feature_count);
    add_hexamer_sums(hexamer_rows_.data(), input.hexamers(), &features[branch_channels], feature_count);
    average(input.codons(), features.data());
    average(input.hexamers(), &features[branch_channels]);
    head_.logits(features, logits);
    for (std::size_t i = 0; i < windows.size(); ++i) {
        scores[i] = {logits[i], input.codons().places[i] > 0 ? input.hexamers().places[i] / 2 : 0};
    }
}
}  // namespace plasmob
