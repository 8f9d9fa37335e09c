#include "plasmob/profile/profile.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "plasmob/profile/mixture.hpp"

namespace plasmob {
namespace {
/// Scores are calibrated for sequence like the training set's. The interval also holds for a sample in which
/// all their log odds are too high, or too low, by this factor.
constexpr double miscalibration = 1.4;
constexpr double deviations_in_interval = 1.96;
/// Contigs that are less likely to be in a mixture are not worth its time.
constexpr double least_membership = 1e-6;

/// The rows of each level follow those of the one before, and end with `uncertain`.
constexpr std::size_t first_trans_row = origin_count + 1;
constexpr std::size_t first_mob_row = first_trans_row + 3;
constexpr std::size_t row_count = first_mob_row + class_count + 1;
constexpr std::size_t trans_row(bool transmissible) {
    return first_trans_row + (transmissible ? 0 : 1);
}

std::vector<double> normalised(std::vector<double> weights) {
    const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight = all > 0 ? weight / all : 1.0 / weights.size();
    return weights;
}

/// The share of a whole, from a share of a part and the part's share of the whole.
Share of_whole(const Share& of_part, const Share& part) {
    if (part.value == 0 || std::isnan(of_part.value))
        return {0 * part.value, part.variance, 0 * part.by_depth};
    return {of_part.value * part.value,
            of_part.variance * part.value * part.value + part.variance * of_part.value * of_part.value,
            of_part.by_depth * part.by_depth};
}

/// Unmixes a sample three times over: into origins, its plasmid DNA into transmissible and not, and what is
/// transmissible into families. So the non-mob share is the non-transmissible one.
class Estimate {
public:
    /// Log odds are multiplied by `sharpness`.
    Estimate(std::span<const PackedCall> calls, const ClassScores& class_weights, double sharpness)
        : calls_(calls), memberships_(calls.size(), 1) {
        for (std::size_t steps = 0; steps < likelihoods_.size(); ++steps)
            likelihoods_[steps] = std::pow(std::max<double>(steps, 0.25) / steps_in_one, sharpness);
        shares.fill({NAN, NAN, NAN});
        unmix_origins();
        const auto trans = unmix_transmissible();
        for (const bool transmissible : {false, true})
            shares[trans_row(transmissible)] = trans[transmissible];
        const auto families = unmix_families(class_weights, sharpness);
        for (std::size_t c = 0; c < family_count; ++c)
            shares[first_mob_row + c] = of_whole(families[c], trans[1]);
        shares[first_mob_row + non_mob] = trans[0];
    }

    std::array<Share, row_count> shares;

private:
    /// write(call, likelihoods) says whether the call has any. Contigs then stay members as far as they are
    /// of the class `kept`.
    template <class Write>
    std::vector<Share> unmix_level(std::vector<double> prior, std::size_t kept, Write write) {
        const std::size_t classes = prior.size();
        Mixture mixture{normalised(std::move(prior))};
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            ClassScores likelihoods{};
            if (memberships_[i] < least_membership || !write(calls_[i], likelihoods)) memberships_[i] = 0;
            if (memberships_[i] == 0) continue;
            mixture.contigs.push_back(
                {static_cast<double>(calls_[i].length), calls_[i].depth, memberships_[i]});
            mixture.likelihoods.insert(mixture.likelihoods.end(), likelihoods.begin(),
                                       likelihoods.begin() + classes);
        }
        Unmixed unmixed = unmix(mixture);
        for (std::size_t member = 0; double& membership : memberships_) {
            if (membership > 0) membership *= unmixed.probabilities[member++ * classes + kept];
        }
        return std::move(unmixed.shares);
    }

    void unmix_origins() {
        std::array<bool, origin_count> known{};
        const auto write = [&](const PackedCall& call, ClassScores& likelihoods) {
            const bool screened = call.origin_scores[index_of(Origin::chromosome)] != no_steps;
            for (std::size_t c = 0; c < origin_count && call.origin; ++c) {
                if (!screened) likelihoods[c] = c == index_of(Origin::plasmid) ? 1 : 0;
                if (screened && call.origin_scores[c] != no_steps)
                    likelihoods[c] = likelihoods_[call.origin_scores[c]];
                known[c] |= !screened || call.origin_scores[c] != no_steps;
            }
            return call.origin.has_value();
        };
        const auto origins =
            unmix_level(std::vector<double>(origin_count, 1), index_of(Origin::plasmid), write);
        for (std::size_t c = 0; c < origin_count; ++c) {
            if (known[c]) shares[c] = origins[c];
        }
    }

    std::vector<Share> unmix_transmissible() {
        return unmix_level({1, 1}, 1, [&](const PackedCall& call, ClassScores& likelihoods) {
            if (!call.has_trans()) return false;
            likelihoods[0] =
                call.evidence == Evidence::relaxase ? 0 : likelihoods_[steps_in_one - call.trans_score];
            likelihoods[1] = call.evidence == Evidence::no_relaxase ? 0 : likelihoods_[call.trans_score];
            return true;
        });
    }

    std::vector<Share> unmix_families(const ClassScores& class_weights, double sharpness) {
        ClassScores to_likelihood{};
        std::vector<double> prior;
        for (std::size_t c = 0; c < family_count; ++c) {
            prior.push_back(std::max(class_weights[c], 1.0F));
            to_likelihood[c] = std::pow(prior[c], -sharpness);
        }
        return unmix_level(prior, 0, [&](const PackedCall& call, ClassScores& likelihoods) {
            if (!call.has_mob()) return false;
            if (call.evidence == Evidence::relaxase) {
                const auto families = std::span(call.mob_scores).first(family_count);
                likelihoods[std::ranges::max_element(families) - families.begin()] = 1;
                return true;
            }
            for (std::size_t c = 0; c < family_count; ++c)
                likelihoods[c] = likelihoods_[call.mob_scores[c]] * to_likelihood[c];
            return true;
        });
    }

    std::span<const PackedCall> calls_;
    std::vector<double> memberships_;
    /// For each printed score, of which 0 is taken for a quarter of a step.
    std::vector<float> likelihoods_ = std::vector<float>(steps_in_one + 1);
};

std::vector<ProfileRow> counted_rows(std::span<const PackedCall> calls) {
    std::vector<ProfileRow> rows;
    rows.reserve(row_count);
    for (const auto name : origin_names) rows.push_back({"origin", name});
    for (const auto name : {trans_class_names[1], trans_class_names[0], uncertain_class})
        rows.push_back({"trans", name});
    for (const auto name : class_names) rows.push_back({"mob", name});
    rows.push_back({"mob", uncertain_class});
    for (const PackedCall& call : calls) {
        const auto count_in = [&](std::size_t row) {
            ++rows[row].contigs;
            rows[row].bases += call.length;
        };
        count_in(index_of(call.origin.value_or(Origin::uncertain)));
        if (call.origin != Origin::plasmid) continue;
        count_in(call.transmissible ? trans_row(*call.transmissible) : first_mob_row - 1);
        count_in(first_mob_row + call.mob_class.value_or(class_count));
    }
    return rows;
}
}  // namespace

std::vector<ProfileRow> profile_of(std::span<const PackedCall> calls, const ClassScores& class_weights) {
    std::vector<ProfileRow> rows = counted_rows(calls);
    for (const double sharpness : {1.0, miscalibration, 1 / miscalibration}) {
        const Estimate estimate(calls, class_weights, sharpness);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto [value, variance, by_depth] = estimate.shares[i];
            if (std::isnan(value)) continue;
            if (sharpness == 1) std::tie(rows[i].share, rows[i].depth_share) = std::pair(value, by_depth);
            const double reach = deviations_in_interval * std::sqrt(variance);
            rows[i].low = std::fmin(rows[i].low, std::max(value - reach, 0.0));
            rows[i].high = std::fmax(rows[i].high, std::min(value + reach, 1.0));
        }
    }
    return rows;
}
}  // namespace plasmob
