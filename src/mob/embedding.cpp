#include "plasmob/mob/embedding.hpp"

#include <algorithm>
#include <vector>

namespace plasmob {
TetramerCounts::TetramerCounts(SequenceView bases) {
    std::size_t found = 0;
    for_each_kmer<4>(bases, [&](std::uint64_t kmer) {
        ++counts[canonical_index<4>[kmer]];
        ++found;
    });
    total = found;
}

void TetramerCounts::merge(const TetramerCounts& other) {
    for (std::size_t i = 0; i < tetramer_count; ++i) counts[i] += other.counts[i];
    total += other.total;
}

void embed(const DenseLayer& vectors, std::span<const TetramerCounts> counts, std::span<ForestRow> rows) {
    thread_local std::vector<float> shares;
    thread_local std::vector<float> means;
    shares.resize(counts.size() * tetramer_count);
    means.resize(counts.size() * forest_features);
    float* share = shares.data();
    for (const TetramerCounts& window : counts) {
        const float each = 1.0F / static_cast<float>(window.total);
        for (const std::uint32_t count : window.counts)
            *share++ = static_cast<float>(static_cast<int>(count)) * each;
    }
    apply_with_relu(vectors, shares, means);
    const float* mean = means.data();
    for (ForestRow& row : rows) {
        for (auto& level : row)
            level = static_cast<int>(std::min<float>(TreeNode::feature_levels - 1, *mean++));
    }
}
}  // namespace plasmob
