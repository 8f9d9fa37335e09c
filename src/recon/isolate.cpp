#include "plasmob/recon/isolate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plasmob {
namespace {
constexpr std::size_t least_chromosome_bases = 20'000;

float gc_of(SequenceView bases) {
    const auto strong = std::ranges::count_if(bases, [](Base base) { return base == 1 || base == 2; });
    return static_cast<float>(strong) / static_cast<float>(std::max<std::size_t>(1, usable_bases(bases)));
}

Tetramers tetramers_of(SequenceView bases) {
    std::array<std::uint32_t, canonical_count<4>> counts{};
    for_each_kmer<4>(bases, [&](std::uint64_t kmer) { ++counts[canonical_index<4>[kmer]]; });
    Tetramers result;
    std::ranges::copy(counts, result.begin());
    return result;
}
}  // namespace

float origin_score(const DraftContig& contig, Origin origin) {
    return contig.call.origin_scores ? (*contig.call.origin_scores)[index_of(origin)] : NAN;
}

std::optional<float> median_depth(const Draft& draft, std::span<const ContigNumber> contigs) {
    std::vector<std::pair<float, std::size_t>> depths;
    std::size_t total = 0;
    for (const ContigNumber number : contigs) {
        const DraftContig& contig = draft.contigs[number];
        if (!(contig.depth > 0)) continue;
        depths.emplace_back(*contig.depth, contig.own_length);
        total += contig.own_length;
    }
    std::ranges::sort(depths);
    std::size_t passed = 0;
    for (const auto& [depth, length] : depths) {
        passed += length;
        if (2 * passed >= total) return depth;
    }
    return std::nullopt;
}

Isolate::Isolate(const Draft& draft) {
    std::vector<ContigNumber> all(draft.contigs.size());
    std::ranges::iota(all, 0);
    std::vector<ContigNumber> chromosomal;
    double bases = 0;
    double strong_bases = 0;
    for (const ContigNumber number : all) {
        const DraftContig& contig = draft.contigs[number];
        gc.push_back(gc_of(contig.bases));
        tetramers.push_back(tetramers_of(contig.bases));
        if (!(origin_score(contig, Origin::chromosome) > 0.5F)) continue;
        chromosomal.push_back(number);
        bases += contig.own_length;
        strong_bases += gc.back() * contig.own_length;
    }
    if (bases > 0) chromosome_gc = strong_bases / bases;
    if (draft.kind.depths && bases >= least_chromosome_bases)
        chromosome_depth = median_depth(draft, chromosomal);

    const float unit = chromosome_depth ? *chromosome_depth : median_depth(draft, all).value_or(1);
    for (const DraftContig& contig : draft.contigs)
        log_depths.push_back(draft.kind.depths && contig.depth > 0 ? std::log(*contig.depth / unit) : NAN);

    std::vector<float> strays;
    for (const ContigNumber number : chromosomal) {
        if (draft.contigs[number].own_length >= 2000 && !std::isnan(log_depths[number]))
            strays.push_back(std::abs(log_depths[number]));
    }
    std::ranges::sort(strays);
    if (strays.size() >= 5) depth_spread = std::max(0.02F, strays[strays.size() / 2]);
}
}  // namespace plasmob
