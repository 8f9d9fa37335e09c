#include "plasmob/recon/pair_features.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plasmob {
namespace {
/// A walk's odds fall by e in so many bases.
constexpr float walk_bases = 20'000;
constexpr std::size_t walk_ends = 300;
constexpr float out_of_reach = 30;
/// Repeats that plasmids share with the chromosome are shorter.
constexpr std::size_t longest_repeat = 4000;

/// The Bhattacharyya distance, less what sampling alone would give.
double composition_distance(const Tetramers& one, const Tetramers& other) {
    const double one_total = std::accumulate(one.begin(), one.end(), 1.0);
    const double other_total = std::accumulate(other.begin(), other.end(), 1.0);
    double overlap = 0;
    for (std::size_t k = 0; k < one.size(); ++k) overlap += std::sqrt(one[k] * other[k]);
    return 1 - overlap / std::sqrt(one_total * other_total) -
           one.size() / 8.0 * (1 / one_total + 1 / other_total);
}

double mob_likeness(const Call& one, const Call& other) {
    if (!one.mob || !other.mob) return NAN;
    double overlap = 0;
    for (std::size_t c = 0; c < class_count; ++c)
        overlap += std::sqrt(one.mob->scores[c] * other.mob->scores[c]);
    return overlap;
}

double count_of(bool one, bool other) {
    return (one ? 1 : 0) + (other ? 1 : 0);
}

void describe_calls(FeatureTable& table, const Call& one, const Call& other) {
    table.add(
        {{"mob-likeness", mob_likeness(one, other)},
         {"trans-gap", one.trans && other.trans ? std::abs(one.trans->score - other.trans->score) : NAN},
         {"with-relaxase",
          count_of(deciding_relaxase(one.markers).has_value(), deciding_relaxase(other.markers).has_value())},
         {"with-replicon", count_of(!one.typing.replicons.empty(), !other.typing.replicons.empty())}});
}
}  // namespace

PairFeatures::PairFeatures(const Draft& draft, const Isolate& isolate, std::span<const float> plasmid_chances)
    : draft_(draft), isolate_(isolate), references_(draft), island_plasmid_bases_(draft.contigs.size()) {
    std::vector<bool> barrier;
    for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
        const std::size_t length = draft.contigs[i].own_length;
        barrier.push_back(length > longest_repeat && plasmid_chances[i] < 0.3F);
        tolls_.push_back(barrier.back() ? INFINITY : length / walk_bases);
    }
    island_ = draft.graph.components(barrier);
    for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
        if (plasmid_chances[i] < 0.5F || draft.contigs[i].whole) continue;
        island_plasmid_bases_[island_[i]] += draft.contigs[i].own_length;
        open_plasmid_bases_ += draft.contigs[i].own_length;
    }
}

FeatureTable PairFeatures::of(ContigNumber contig, std::span<const ContigNumber> others) {
    FeatureTable table;
    for (const ContigNumber other : others) {
        const auto [longer, shorter] = std::minmax(contig, other);
        table.add({{"longer", static_cast<double>(draft_.contigs[longer].own_length)},
                   {"shorter", static_cast<double>(draft_.contigs[shorter].own_length)},
                   {"open-plasmid-bases", open_plasmid_bases_},
                   {"gc-gap", std::abs(isolate_.gc[longer] - isolate_.gc[shorter])},
                   {"composition-gap",
                    composition_distance(isolate_.tetramers[longer], isolate_.tetramers[shorter])}});
        describe_calls(table, draft_.contigs[longer].call, draft_.contigs[shorter].call);
        references_.describe_pair(table, longer, shorter);
        if (draft_.kind.depths) describe_depths(table, longer, shorter);
        if (draft_.kind.links) describe_links(table, longer, shorter);
        table.end_row();
    }
    return table;
}

void PairFeatures::describe_depths(FeatureTable& table, ContigNumber longer, ContigNumber shorter) const {
    const float rise = isolate_.log_depths[shorter] - isolate_.log_depths[longer];
    const double noise = isolate_.depth_spread * std::sqrt(1 + 4000.0 / draft_.contigs[shorter].own_length);
    table.add({{"depth-gap", std::abs(rise)},
               {"depth-rise", rise},
               {"depth-gap-in-spreads", std::abs(rise) / noise},
               {"lower-depth", std::min(isolate_.log_depths[longer], isolate_.log_depths[shorter])}});
}

const PairFeatures::Costs& PairFeatures::costs_from(ContigNumber contig) {
    const auto [place, is_new] = costs_.try_emplace(contig);
    if (!is_new) return place->second;
    for (const ContigEnd end : {start_of(contig), end_of(contig)}) {
        for (const auto [entered, cost] : draft_.graph.walk(end, tolls_, walk_ends)) {
            auto& costs =
                place->second.try_emplace(contig_of(entered), std::array{out_of_reach, out_of_reach})
                    .first->second;
            costs[end % 2] = std::min(costs[end % 2], cost);
        }
    }
    return place->second;
}

void PairFeatures::describe_links(FeatureTable& table, ContigNumber longer, ContigNumber shorter) {
    const auto between = [&](ContigNumber from, ContigNumber to) {
        const Costs& costs = costs_from(from);
        const auto found = costs.find(to);
        return found == costs.end() ? std::array{out_of_reach, out_of_reach} : found->second;
    };
    const auto there = between(longer, shorter);
    const auto back = between(shorter, longer);
    const auto dead_ends = [&](ContigNumber contig) {
        return count_of(draft_.graph.linked_to(start_of(contig)).empty(),
                        draft_.graph.linked_to(end_of(contig)).empty());
    };
    const bool same_island = island_[longer] == island_[shorter];
    table.add({{"cheapest-walk", std::min(std::ranges::min(there), std::ranges::min(back))},
               {"walk-from-other-end", std::min(std::ranges::max(there), std::ranges::max(back))},
               {"dead-ends", std::min(dead_ends(longer), dead_ends(shorter))},
               {"most-dead-ends", std::max(dead_ends(longer), dead_ends(shorter))},
               {"shared-island-bases", same_island ? island_plasmid_bases_[island_[longer]] : NAN}});
}
}  // namespace plasmob
