#include "plasmob/train/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/base/rank_sum.hpp"

namespace plasmob {
namespace {
double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}
}  // namespace

std::size_t Outcome::best() const {
    return std::ranges::max_element(scores) - scores.begin();
}

float Outcome::lead() const {
    ClassScores others = scores;
    others[best()] = 0;
    return scores[best()] - std::ranges::max(others);
}

Outcome binary_outcome(std::size_t truth, float score, double weight) {
    return {truth, {1 - score, score}, weight};
}

Confusion::Confusion(std::span<const Outcome> outcomes) {
    for (const Outcome& outcome : outcomes) cells[outcome.truth][outcome.best()] += outcome.weight;
}

double Confusion::truly(std::size_t of_class) const {
    return std::accumulate(cells[of_class].begin(), cells[of_class].end(), 0.0);
}

double Confusion::called(std::size_t of_class) const {
    return std::accumulate(cells.begin(), cells.end(), 0.0,
                           [&](double sum, const auto& row) { return sum + row[of_class]; });
}

double Confusion::total() const {
    double sum = 0;
    for (std::size_t c = 0; c < class_count; ++c) sum += truly(c);
    return sum;
}

double Confusion::accuracy() const {
    double right = 0;
    for (std::size_t c = 0; c < class_count; ++c) right += cells[c][c];
    return ratio(right, total());
}

double Confusion::kappa() const {
    double chance = 0;
    for (std::size_t c = 0; c < class_count; ++c) chance += ratio(truly(c) * called(c), total() * total());
    return ratio(accuracy() - chance, 1 - chance);
}

double Confusion::mean_recall() const {
    double sum = 0;
    double classes = 0;
    for (std::size_t c = 0; c < class_count; ++c) {
        if (truly(c) == 0) continue;
        sum += recall(c);
        ++classes;
    }
    return ratio(sum, classes);
}

double Confusion::recall(std::size_t of_class) const {
    return ratio(cells[of_class][of_class], truly(of_class));
}

double Confusion::precision(std::size_t of_class) const {
    return ratio(cells[of_class][of_class], called(of_class));
}

double Confusion::specificity(std::size_t of_class) const {
    return 1 - ratio(called(of_class) - cells[of_class][of_class], total() - truly(of_class));
}

double Confusion::f1(std::size_t of_class) const {
    return ratio(2 * cells[of_class][of_class], truly(of_class) + called(of_class));
}

double Confusion::balanced_accuracy(std::size_t of_class) const {
    return (recall(of_class) + specificity(of_class)) / 2;
}

double Confusion::harmonic_mean(std::size_t of_class) const {
    return ratio(recall(of_class) * specificity(of_class), balanced_accuracy(of_class));
}

double auc(std::span<const Outcome> outcomes, std::size_t of_class) {
    std::vector<double> members;
    std::vector<double> others;
    for (const Outcome& outcome : outcomes)
        (outcome.truth == of_class ? members : others).push_back(outcome.scores[of_class]);
    return rank_sum_test(members, others).auc;
}

double log_loss(std::span<const Outcome> outcomes) {
    double loss = 0;
    double weight = 0;
    for (const Outcome& outcome : outcomes) {
        loss -= outcome.weight * std::log(std::max(outcome.scores[outcome.truth], 1e-6F));
        weight += outcome.weight;
    }
    return ratio(loss, weight);
}

Calibration::Calibration(std::span<const Outcome> outcomes, std::size_t classes) {
    for (const Outcome& outcome : outcomes) {
        const std::size_t claimed = classes == 2 ? 1 : outcome.best();
        const double score = outcome.scores[claimed];
        Bin& bin = bins[std::min(static_cast<std::size_t>(score * bins.size()), bins.size() - 1)];
        bin.weight += outcome.weight;
        bin.stated += outcome.weight * score;
        if (outcome.truth == claimed) bin.came_true += outcome.weight;
    }
}

double Calibration::error() const {
    double gaps = 0;
    double weight = 0;
    for (const Bin& bin : bins) {
        gaps += std::abs(bin.stated - bin.came_true);
        weight += bin.weight;
    }
    return ratio(gaps, weight);
}

Kept kept_at(std::span<const Outcome> outcomes, float least_lead) {
    double all = 0;
    double kept = 0;
    double right = 0;
    for (const Outcome& outcome : outcomes) {
        all += outcome.weight;
        // Half a printed step, so that rounding drops no lead that the printed scores reach.
        if (outcome.lead() < least_lead - 0.00005F) continue;
        kept += outcome.weight;
        if (outcome.best() == outcome.truth) right += outcome.weight;
    }
    return {ratio(kept, all), ratio(right, kept)};
}

double OriginCalls::share(Origin truth, Origin called) const {
    const auto& row = counts_[index_of(truth)];
    return row[index_of(called)] / std::max(1.0, std::accumulate(row.begin(), row.end(), 0.0));
}

double OriginCalls::precision(Origin called) const {
    double all = 0;
    for (std::size_t truth = 0; truth < origin_count; ++truth)
        all += metagenome[truth] * share(static_cast<Origin>(truth), called);
    return metagenome[index_of(called)] * share(called, called) / all;
}

double OriginCalls::plasmids_lost() const {
    return share(Origin::plasmid, Origin::chromosome) + share(Origin::plasmid, Origin::virus) +
           share(Origin::plasmid, Origin::eukaryote);
}
}  // namespace plasmob
