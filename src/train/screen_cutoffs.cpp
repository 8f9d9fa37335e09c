#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "plasmob/base/log.hpp"
#include "plasmob/scoring/screen.hpp"
#include "plasmob/train/cutoffs.hpp"

namespace plasmob {
namespace {
/// What the cut-offs must reach in a metagenome, as means over lengths.
constexpr OriginScores least_precision = {0.88F, 0.97F, 0.6F, 0.6F};
constexpr double least_virus_recall = 0.72;
constexpr double most_plasmids_lost = 0.02;
constexpr double most_whole_plasmids_lost = 0.014;

/// Means over the kinds of example that set cut-offs.
template <class Measure>
double mean_of(const HeldOut& held_out, const OriginCutoffs& cutoffs, Measure measure) {
    double sum = 0;
    double kinds = 0;
    for (const HeldOut::Kind& kind : held_out.kinds) {
        if (!kind.about.sets_cutoffs || kind.outcomes.empty()) continue;
        OriginCalls calls;
        for (const Outcome& outcome : kind.outcomes) {
            OriginScores scores;
            std::copy_n(outcome.scores.begin(), origin_count, scores.begin());
            calls.add(static_cast<Origin>(outcome.truth), cutoffs.origin_of(scores));
        }
        sum += measure(calls);
        ++kinds;
    }
    return kinds > 0 ? sum / kinds : 0;
}

double whole_plasmids_lost(const HeldOut& held_out, const ScreenRules& rules) {
    OriginCalls calls;
    for (const HeldOut::Kind& kind : held_out.kinds) {
        for (std::size_t i = 0; i < kind.outcomes.size() && kind.about.form == ExampleKind::Form::whole;
             ++i) {
            Call call;
            call.complete = true;
            rules.judge(kind.outcomes[i].scores, kind.sources[i].length, call);
            calls.add(static_cast<Origin>(kind.outcomes[i].truth), call.origin.value());
        }
    }
    return 1 - calls.share(Origin::plasmid, Origin::plasmid);
}

/// Moves `value` by `step` until `holds`, or until it has reached `limit`.
template <class Holds>
void search(float& value, float step, float limit, Holds holds) {
    while (!holds() && (limit - value) / step > 0.5F) value += step;
}
}  // namespace

void choose_screen_cutoffs(const HeldOut& held_out, ModelWriter& model) {
    // No origin is called unless it is more likely than not.
    ScreenRules rules{{{0.5F, 0.5F, 0.5F, 0.5F}, {1, 0.5F, 0.5F, 0.5F}}};
    OriginCutoffs& cutoffs = rules.cutoffs;
    const auto mean = [&](auto measure) { return mean_of(held_out, cutoffs, measure); };
    const auto precision = [&](Origin origin) {
        return mean([&](const OriginCalls& calls) { return calls.precision(origin); });
    };
    const auto raise_for_precision = [&](Origin origin) {
        search(cutoffs.least[index_of(origin)], 0.002F, 0.998F,
               [&] { return !(precision(origin) < least_precision[index_of(origin)]); });
    };
    for (const Origin origin : {Origin::plasmid, Origin::eukaryote, Origin::virus, Origin::chromosome})
        raise_for_precision(origin);
    // Plasmids that are prophages would use up much of what may be lost, so viruses get no more than they
    // need.
    const auto lost = [&] { return mean(std::mem_fn(&OriginCalls::plasmids_lost)); };
    const auto recall = [&](Origin origin) {
        return mean([&](const OriginCalls& calls) { return calls.share(origin, origin); });
    };
    float& for_chromosome = cutoffs.most_plasmid[index_of(Origin::chromosome)];
    float& for_virus = cutoffs.most_plasmid[index_of(Origin::virus)];
    float& for_eukaryote = cutoffs.most_plasmid[index_of(Origin::eukaryote)];
    for_chromosome = for_virus = for_eukaryote = 0;
    search(for_virus, 0.001F, 0.5F,
           [&] { return recall(Origin::virus) >= least_virus_recall || lost() > most_plasmids_lost / 2; });
    for_eukaryote = for_virus;
    for_chromosome = 0.5F;
    search(for_chromosome, -0.001F, 0.001F, [&] { return lost() <= most_plasmids_lost; });
    while (rules.odd_size_factor > 0.003F && whole_plasmids_lost(held_out, rules) > most_whole_plasmids_lost)
        rules.odd_size_factor /= 2;
    rules.add_to(model);

    for (std::size_t i = 0; i < origin_count; ++i) {
        const auto origin = static_cast<Origin>(i);
        log::info(fmt::format(
            "{} from {:.3f}, up to a plasmid score of {:.3f}: recall {:.3f}, precision in a metagenome "
            "{:.3f}",
            name_of(origin), cutoffs.least[i], cutoffs.most_plasmid[i], recall(origin), precision(origin)));
    }
    log::info(fmt::format("{:.3f} of plasmid fragments get another origin", lost()));
    log::info(fmt::format("odd size factor {:.4f}: {:.3f} of whole plasmids are not called so",
                          rules.odd_size_factor, whole_plasmids_lost(held_out, rules)));
}
}  // namespace plasmob
