#include "plasmob/recon/repeats.hpp"

#include <cmath>

namespace plasmob {
namespace {
constexpr std::size_t walk_ends = 100;
/// About three forks.
constexpr float highest_cost = 2.5F;
constexpr std::size_t longest_repeat = 6000;
/// For those of 1 kb or more: the least chance of being plasmid DNA, and share of the depth of both
/// molecules.
constexpr float least_chance = 0.2F;
constexpr float least_depth_share = 0.8F;

/// `taken` is the depth that the molecule to which it was given accounts for.
bool could_be_shared(const Draft& draft, ContigNumber number, std::optional<float> plasmid_depth, float taken,
                     float chance) {
    const DraftContig& contig = draft.contigs[number];
    if (contig.whole || contig.own_length > longest_repeat) return false;
    const bool has_depths = plasmid_depth && contig.depth > 0;
    if (contig.own_length < shortest_founder) return !has_depths || *contig.depth >= *plasmid_depth / 2;
    const bool forks = draft.graph.linked_to(start_of(number)).size() > 1 ||
                       draft.graph.linked_to(end_of(number)).size() > 1;
    return forks && chance >= least_chance &&
           (!has_depths || *contig.depth >= least_depth_share * (*plasmid_depth + taken));
}
}  // namespace

void add_repeats(const Draft& draft, const Isolate& isolate, std::span<const float> chances,
                 std::span<Plasmid> plasmids) {
    std::vector<float> taken(draft.contigs.size(), isolate.chromosome_depth.value_or(0));
    for (const Plasmid& plasmid : plasmids) {
        const float depth = median_depth(draft, plasmid.contigs).value_or(0);
        for (const ContigNumber contig : plasmid.contigs) taken[contig] = depth;
    }
    for (Plasmid& plasmid : plasmids) {
        const auto depth = median_depth(draft, plasmid.contigs);
        std::vector<float> tolls(draft.contigs.size());
        for (ContigNumber i = 0; i < draft.contigs.size(); ++i)
            tolls[i] = could_be_shared(draft, i, depth, taken[i], chances[i]) ? 0 : INFINITY;
        for (const ContigNumber contig : plasmid.contigs) tolls[contig] = INFINITY;

        std::vector<bool> reached(2 * draft.contigs.size());
        for (const ContigNumber contig : plasmid.contigs) {
            for (const ContigEnd end : {start_of(contig), end_of(contig)}) {
                for (const auto [entered, cost] : draft.graph.walk(end, tolls, walk_ends)) {
                    if (cost <= highest_cost) reached[entered] = true;
                }
            }
        }
        for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
            if (tolls[i] == 0 && reached[start_of(i)] && reached[end_of(i)]) plasmid.repeats.push_back(i);
        }
    }
}
}  // namespace plasmob
