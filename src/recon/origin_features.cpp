#include "plasmob/recon/origin_features.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/recon/shared_references.hpp"

namespace plasmob {
namespace {
/// A walk's odds fall by e in so many bases.
constexpr float walk_bases = 4000;
constexpr std::size_t walk_ends = 100;

/// Bases, as their own scores share them out.
struct Mass {
    double plasmid = 0;
    double other = 0;

    void add(Mass more, double weight = 1) {
        plasmid += weight * more.plasmid;
        other += weight * more.other;
    }
    [[nodiscard]] double total() const { return plasmid + other; }
    [[nodiscard]] double share() const { return total() > 1e-6 ? plasmid / total() : NAN; }
    [[nodiscard]] Mass without(Mass own) const {
        return {std::max(0.0, plasmid - own.plasmid), std::max(0.0, other - own.other)};
    }
};

Mass mass_of(const DraftContig& contig) {
    const double score = origin_score(contig, Origin::plasmid);
    if (std::isnan(score)) return {};
    return {score * contig.own_length, (1 - score) * contig.own_length};
}

bool is_surely_chromosomal(const DraftContig& contig) {
    return contig.own_length >= 10'000 && origin_score(contig, Origin::plasmid) < 0.05F;
}

bool is_surely_plasmid(const DraftContig& contig) {
    return contig.own_length >= 2000 && origin_score(contig, Origin::plasmid) > 0.9F;
}

/// Whether a contig's 4-mers are more like those of the isolate's other plasmid contigs or its chromosome's.
class Composition {
public:
    Composition(const Draft& draft, const Isolate& isolate) : draft_(draft), isolate_(isolate) {
        for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
            for (std::size_t k = 0; k < sums_.size(); ++k)
                sums_[k].add(shares_of(i), isolate.tetramers[i][k]);
        }
    }

    void describe(FeatureTable& table, ContigNumber contig) const {
        const Tetramers& counts = isolate_.tetramers[contig];
        const double count = std::accumulate(counts.begin(), counts.end(), 1.0);
        const Mass shares = shares_of(contig);
        Mass totals;
        Mass log_likelihoods;
        double own_log_likelihood = 0;
        for (std::size_t k = 0; k < counts.size(); ++k) {
            Mass others = sums_[k].without({shares.plasmid * counts[k], shares.other * counts[k]});
            others.add({5, 5});
            totals.add(others);
            log_likelihoods.add({std::log(others.plasmid), std::log(others.other)}, counts[k] / count);
            if (counts[k] > 0) own_log_likelihood += counts[k] / count * std::log(counts[k] / count);
        }
        const double as_plasmid = log_likelihoods.plasmid - std::log(totals.plasmid);
        const double as_chromosome = log_likelihoods.other - std::log(totals.other);
        table.add({{"like-plasmids", as_plasmid - as_chromosome},
                   {"unlike-chromosome", own_log_likelihood - as_chromosome - counts.size() / (2 * count)},
                   {"gc-shift", std::abs(isolate_.gc[contig] - isolate_.chromosome_gc)}});
    }

private:
    [[nodiscard]] Mass shares_of(ContigNumber contig) const {
        Mass shares;
        shares.add(mass_of(draft_.contigs[contig]), 1.0 / draft_.contigs[contig].own_length);
        return shares;
    }

    const Draft& draft_;
    const Isolate& isolate_;
    std::array<Mass, canonical_count<4>> sums_{};
};

/// What else lies at a contig's depth.
class DepthProfile {
public:
    DepthProfile(const Draft& draft, const Isolate& isolate) : draft_(draft), isolate_(isolate) {
        for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
            if (!std::isnan(isolate.log_depths[i])) bins_[bin_of(i)].add(sure_mass_of(i));
        }
    }

    void describe(FeatureTable& table, ContigNumber contig) const {
        const float log_depth = isolate_.log_depths[contig];
        Mass alike;
        if (!std::isnan(log_depth)) {
            const int own = bin_of(contig);
            for (int bin = std::max(0, own - reach); bin <= std::min(bin_count - 1, own + reach); ++bin)
                alike.add(bins_[bin], std::exp(-4.0 * (bin - own) * (bin - own) / (reach * reach)));
            alike = alike.without(sure_mass_of(contig));
        }
        table.add({{"depth", log_depth},
                   {"depth-in-spreads", std::abs(log_depth) / isolate_.depth_spread},
                   {"plasmid-bases-at-depth", alike.plasmid},
                   {"plasmid-odds-at-depth", (alike.plasmid + 500) / (alike.other + 5000)}});
    }

private:
    static constexpr int bin_count = 400;
    static constexpr float bin_width = 0.04F;
    static constexpr int reach = 7;

    [[nodiscard]] int bin_of(ContigNumber contig) const {
        return static_cast<int>(
            std::clamp(isolate_.log_depths[contig] / bin_width + bin_count / 2.0F, 0.0F, bin_count - 1.0F));
    }
    [[nodiscard]] Mass sure_mass_of(ContigNumber number) const {
        const DraftContig& contig = draft_.contigs[number];
        return {is_surely_plasmid(contig) && !contig.whole ? mass_of(contig).plasmid : 0,
                mass_of(contig).other};
    }

    const Draft& draft_;
    const Isolate& isolate_;
    std::array<Mass, bin_count> bins_{};
};

/// What a contig is linked to, near and far.
class Surroundings {
public:
    Surroundings(const Draft& draft, const Isolate& isolate) : draft_(draft), isolate_(isolate) {
        std::vector<bool> chromosomal;
        for (const DraftContig& contig : draft.contigs) {
            tolls_.push_back(contig.own_length / walk_bases);
            chromosomal.push_back(is_surely_chromosomal(contig));
        }
        component_ = draft.graph.components(std::vector<bool>(chromosomal.size()));
        island_ = draft.graph.components(chromosomal);
        component_mass_.resize(chromosomal.size());
        island_mass_.resize(chromosomal.size());
        for (ContigNumber i = 0; i < chromosomal.size(); ++i) {
            component_mass_[component_[i]].add(mass_of(draft.contigs[i]));
            island_mass_[island_[i]].add(mass_of(draft.contigs[i]));
        }
        views_.resize(2 * chromosomal.size());
        for (ContigEnd end = 0; end < views_.size(); ++end) walk_from(end);
    }

    void describe(FeatureTable& table, ContigNumber contig) const {
        const View& one = views_[start_of(contig)];
        const View& other = views_[end_of(contig)];
        Mass near = one.near;
        near.add(other.near);
        Mass alike = one.alike;
        alike.add(other.alike);
        const Mass own = mass_of(draft_.contigs[contig]);
        const auto ways = std::minmax(
            {draft_.graph.linked_to(start_of(contig)).size(), draft_.graph.linked_to(end_of(contig)).size()});
        table.add({{"fewest-links", static_cast<double>(ways.first)},
                   {"most-links", static_cast<double>(ways.second)},
                   {"neighbours", near.share()},
                   {"neighbours-of-lower-end", std::fmin(one.near.share(), other.near.share())},
                   {"neighbours-of-higher-end", std::fmax(one.near.share(), other.near.share())},
                   {"neighbours-at-depth", alike.share()},
                   {"chromosome-from-nearer-end", std::min(one.to_chromosome, other.to_chromosome)},
                   {"chromosome-from-farther-end", std::max(one.to_chromosome, other.to_chromosome)},
                   {"plasmid-from-nearer-end", std::min(one.to_plasmid, other.to_plasmid)},
                   {"plasmid-from-farther-end", std::max(one.to_plasmid, other.to_plasmid)},
                   {"plasmid-nearer-than-chromosome",
                    one.to_chromosome + other.to_chromosome - one.to_plasmid - other.to_plasmid},
                   {"plasmid-inflow-of-lower-end", std::min(one.inflow.plasmid, other.inflow.plasmid)},
                   {"plasmid-inflow", one.inflow.plasmid + other.inflow.plasmid},
                   {"other-inflow-of-lower-end", std::min(one.inflow.other, other.inflow.other)},
                   {"other-inflow", one.inflow.other + other.inflow.other},
                   {"inflow-odds", (one.inflow.plasmid + other.inflow.plasmid + 0.01) /
                                       (one.inflow.other + other.inflow.other + 0.01)},
                   {"component-bases", component_mass_[component_[contig]].total()},
                   {"component", component_mass_[component_[contig]].share()},
                   {"island", island_mass_[island_[contig]].without(own).share()}});
    }

private:
    static constexpr float out_of_reach = 20;

    struct View {
        Mass near;
        /// With little weight on contigs of another depth.
        Mass alike;
        /// The walks that enter here from contigs of like depth, which must all go on somewhere.
        Mass inflow;
        float to_chromosome = out_of_reach;
        float to_plasmid = out_of_reach;
    };

    /// The chance that a walk starts or ends in a contig, shared out by its score.
    [[nodiscard]] Mass stop_in(ContigNumber number) const {
        const DraftContig& contig = draft_.contigs[number];
        Mass stop;
        stop.add(mass_of(contig), (1 - std::exp(-tolls_[number])) / contig.own_length);
        return stop;
    }

    void walk_from(ContigEnd from) {
        View& view = views_[from];
        for (const auto [entered, cost] : draft_.graph.walk(from, tolls_, walk_ends)) {
            const ContigNumber number = contig_of(entered);
            if (number == contig_of(from)) continue;
            const DraftContig& contig = draft_.contigs[number];
            const double weight = std::exp(-cost);
            const float gap = (isolate_.log_depths[number] - isolate_.log_depths[contig_of(from)]) / 0.25F;
            const double weight_at_depth = std::isnan(gap) ? weight : weight / (1 + gap * gap * gap * gap);
            view.near.add(stop_in(number), weight);
            view.alike.add(stop_in(number), weight_at_depth);
            views_[entered].inflow.add(stop_in(contig_of(from)), weight_at_depth);
            if (is_surely_chromosomal(contig)) view.to_chromosome = std::min(view.to_chromosome, cost);
            if (is_surely_plasmid(contig)) view.to_plasmid = std::min(view.to_plasmid, cost);
        }
    }

    const Draft& draft_;
    const Isolate& isolate_;
    std::vector<float> tolls_;
    /// From each end.
    std::vector<View> views_;
    std::vector<ContigNumber> component_;
    /// Components once the surely chromosomal contigs are taken out.
    std::vector<ContigNumber> island_;
    std::vector<Mass> component_mass_;
    std::vector<Mass> island_mass_;
};

void describe_alone(FeatureTable& table, const DraftContig& contig) {
    const Call& call = contig.call;
    table.add({{"length", static_cast<double>(contig.own_length)},
               {"plasmid-score", origin_score(contig, Origin::plasmid)},
               {"chromosome-score", origin_score(contig, Origin::chromosome)},
               {"virus-score", origin_score(contig, Origin::virus)},
               {"known", call.known.value_or(NAN)},
               {"replicons", static_cast<double>(call.typing.replicons.names().size())},
               {"whole", contig.whole ? 1.0 : 0.0}});
}
}  // namespace

FeatureTable origin_features(const Draft& draft, const Isolate& isolate) {
    const Composition composition(draft, isolate);
    const DepthProfile depths(draft, isolate);
    const Surroundings surroundings(draft, isolate);
    const SharedReferences references(draft);
    FeatureTable table;
    for (ContigNumber contig = 0; contig < draft.contigs.size(); ++contig) {
        describe_alone(table, draft.contigs[contig]);
        composition.describe(table, contig);
        references.describe(table, contig);
        if (draft.kind.depths) depths.describe(table, contig);
        if (draft.kind.links) surroundings.describe(table, contig);
        table.end_row();
    }
    return table;
}
}  // namespace plasmob
