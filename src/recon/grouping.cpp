#include "plasmob/recon/grouping.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "plasmob/recon/pair_features.hpp"
#include "plasmob/recon/repeats.hpp"

namespace plasmob {
namespace {
/// Bounds the cubic work of merging. The founders are the longest contigs.
constexpr std::size_t most_founders = 500;

/// A group with neither a relaxase nor a replicon is no plasmid unless it is this long.
constexpr std::size_t shortest_bare_group = 3000;

/// The least chances of being of one plasmid, chosen by cross-validation. A bare group is likely to be a
/// piece of another, and a plasmid seldom has two relaxases, or one replicon twice.
namespace least_chance {
constexpr double to_join = 0.3;
constexpr double to_merge_bare = 0.4;
constexpr double to_merge = 0.5;
constexpr double to_merge_relaxases = 0.7;
constexpr double to_merge_same_replicon = 0.8;
/// For transfer genes outside a group to put its mobility in doubt.
constexpr double to_doubt_bare = 0.2;
constexpr double to_doubt = 0.6;
}  // namespace least_chance

using Genes = std::bitset<gene_count>;
constexpr Genes relaxase_genes = (1U << family_count) - 1;

Genes sure_genes_of(const DraftContig& contig) {
    Genes genes;
    for (const Marker& marker : contig.call.markers) {
        if (marker.sure()) genes.set(index_of(marker.gene));
    }
    return genes;
}

/// 0 without a relaxase, 2 with all that conjugation needs, and otherwise 1.
int mobility_rank(Genes genes) {
    if ((genes & relaxase_genes).none()) return 0;
    return genes[index_of(Gene::t4cp)] && genes[index_of(Gene::virb4)] ? 2 : 1;
}

struct Group {
    std::vector<ContigNumber> founders;
    std::vector<ContigNumber> joiners;
    std::size_t bases;
    Genes genes;
    NameSet replicons;

    Group(ContigNumber number, const DraftContig& contig)
        : founders{number},
          bases(contig.own_length),
          genes(sure_genes_of(contig)),
          replicons(contig.call.typing.replicons) {}

    void absorb(Group& other) {
        founders.append_range(other.founders);
        other.founders.clear();
        bases += other.bases;
        genes |= other.genes;
        replicons.add(other.replicons);
    }
    [[nodiscard]] bool has_relaxase() const { return (genes & relaxase_genes).any(); }
    [[nodiscard]] bool is_bare() const { return !has_relaxase() && replicons.empty(); }
};

/// The mean chance of being of one plasmid, over their pairs of contigs, from which two groups merge.
double chance_to_merge(const Group& one, const Group& other) {
    if (std::ranges::find_first_of(one.replicons.names(), other.replicons.names()) !=
        one.replicons.names().end())
        return least_chance::to_merge_same_replicon;
    if (one.has_relaxase() && other.has_relaxase()) return least_chance::to_merge_relaxases;
    return one.is_bare() || other.is_bare() ? least_chance::to_merge_bare : least_chance::to_merge;
}

class Grouping {
public:
    Grouping(const Draft& draft, const Isolate& isolate, std::span<const float> chances,
             const BoostedTrees& model)
        : draft_(draft), chances_(chances), model_(model), features_(draft, isolate, chances) {}

    /// Average linkage.
    void found_groups(std::span<const ContigNumber> founders) {
        std::vector<std::vector<float>> together;
        for (std::size_t i = 0; i < founders.size(); ++i) {
            groups_.emplace_back(founders[i], draft_.contigs[founders[i]]);
            together.push_back(model_.probabilities(features_.of(founders[i], founders.first(i))));
        }
        const auto cell = [&](std::size_t i, std::size_t k) -> float& {
            return together[std::max(i, k)][std::min(i, k)];
        };
        while (const auto pair = best_merger(together)) {
            const auto [kept, gone] = *pair;
            const double share =
                static_cast<double>(groups_[gone].bases) / (groups_[kept].bases + groups_[gone].bases);
            for (std::size_t i = 0; i < groups_.size(); ++i) {
                if (i != kept && i != gone) cell(i, kept) += share * (cell(i, gone) - cell(i, kept));
            }
            groups_[kept].absorb(groups_[gone]);
        }
        std::erase_if(groups_, [](const Group& group) { return group.founders.empty(); });
    }

    void join_best_group(ContigNumber contig) {
        Group* best = nullptr;
        double best_chance = least_chance::to_join;
        for (Group& group : groups_) {
            if (const double chance = chance_of_belonging(contig, group); chance > best_chance) {
                best = &group;
                best_chance = chance;
            }
        }
        features_.forget(contig);
        if (best == nullptr) return;
        best->joiners.push_back(contig);
        best->genes |= sure_genes_of(draft_.contigs[contig]);
    }

    [[nodiscard]] std::vector<Plasmid> plasmids() {
        std::vector<Plasmid> found;
        for (const Group& group : groups_) {
            if (group.is_bare() && group.bases < shortest_bare_group) continue;
            Plasmid& plasmid = found.emplace_back(Plasmid{group.founders});
            plasmid.contigs.append_range(group.joiners);
            std::ranges::sort(plasmid.contigs);
            plasmid.may_lack_transfer_genes = may_lack_transfer_genes(group);
        }
        return found;
    }

private:
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> best_merger(
        std::span<const std::vector<float>> together) const {
        std::optional<std::pair<std::size_t, std::size_t>> best;
        float best_chance = 0;
        for (std::size_t i = 0; i < groups_.size(); ++i) {
            for (std::size_t k = 0; k < i && !groups_[i].founders.empty(); ++k) {
                if (together[i][k] <= best_chance || groups_[k].founders.empty() ||
                    together[i][k] < chance_to_merge(groups_[i], groups_[k]))
                    continue;
                best = {k, i};
                best_chance = together[i][k];
            }
        }
        return best;
    }

    [[nodiscard]] double chance_of_belonging(ContigNumber contig, const Group& group) {
        const auto together = model_.probabilities(features_.of(contig, group.founders));
        double sum = 0;
        for (std::size_t i = 0; i < together.size(); ++i)
            sum += together[i] * draft_.contigs[group.founders[i]].own_length;
        return sum / group.bases;
    }

    [[nodiscard]] bool may_lack_transfer_genes(const Group& group) {
        Genes possible = group.genes;
        for (ContigNumber i = 0; i < draft_.contigs.size(); ++i) {
            const Genes genes = sure_genes_of(draft_.contigs[i]);
            if ((genes & ~possible).none() || draft_.contigs[i].whole) continue;
            const double least = group.is_bare() ? least_chance::to_doubt_bare : least_chance::to_doubt;
            if (chances_[i] * chance_of_belonging(i, group) >= least) possible |= genes;
        }
        return mobility_rank(possible) > mobility_rank(group.genes);
    }

    const Draft& draft_;
    std::span<const float> chances_;
    const BoostedTrees& model_;
    PairFeatures features_;
    std::vector<Group> groups_;
};
}  // namespace

std::vector<float> plasmid_chances(const Draft& draft, const FeatureTable& features,
                                   const BoostedTrees& model) {
    std::vector<float> chances = model.probabilities(features);
    for (ContigNumber i = 0; i < chances.size(); ++i) {
        const Call& call = draft.contigs[i].call;
        if (!call.origin) {
            chances[i] = 0;
        } else if (!call.origin_scores || (draft.contigs[i].whole && call.origin != Origin::uncertain)) {
            chances[i] = call.origin == Origin::plasmid ? 1 : 0;
        }
    }
    return chances;
}

std::vector<ContigNumber> plasmid_contigs(std::span<const float> chances) {
    std::vector<ContigNumber> contigs;
    for (ContigNumber i = 0; i < chances.size(); ++i) {
        if (chances[i] >= least_plasmid_chance) contigs.push_back(i);
    }
    return contigs;
}

std::vector<Plasmid> group_contigs(const Draft& draft, const Isolate& isolate, std::span<const float> chances,
                                   const BoostedTrees& pair_model) {
    std::vector<ContigNumber> whole;
    std::vector<ContigNumber> founders;
    std::vector<ContigNumber> joiners;
    for (const ContigNumber number : plasmid_contigs(chances)) {
        const DraftContig& contig = draft.contigs[number];
        const bool founds = contig.own_length >= shortest_founder || !Group(number, contig).is_bare();
        if (contig.whole) {
            whole.push_back(number);
        } else {
            (founds && founders.size() < most_founders ? founders : joiners).push_back(number);
        }
    }
    Grouping grouping(draft, isolate, chances, pair_model);
    grouping.found_groups(founders);
    for (const ContigNumber contig : joiners) grouping.join_best_group(contig);
    std::vector<Plasmid> plasmids = grouping.plasmids();
    if (draft.kind.links) add_repeats(draft, isolate, chances, plasmids);

    for (const ContigNumber contig : whole) plasmids.push_back({{contig}});
    std::ranges::stable_sort(plasmids, std::greater(), [&](const Plasmid& plasmid) {
        std::size_t bases = 0;
        for (const auto* contigs : {&plasmid.contigs, &plasmid.repeats}) {
            for (const ContigNumber contig : *contigs) bases += draft.contigs[contig].bases.size();
        }
        return bases;
    });
    return plasmids;
}
}  // namespace plasmob
