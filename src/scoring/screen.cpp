#include "plasmob/scoring/screen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/calls/steps.hpp"

namespace plasmob {
namespace {
/// A whole molecule is one thing or another, and is that which is more likely than not.
constexpr OriginCutoffs for_whole_molecules = {{0.5F, 0.5F, 0.5F, 0.5F}};

std::string least_setting(std::size_t origin) {
    return fmt::format("least_{}", origin_names[origin]);
}

std::string most_plasmid_setting(std::size_t origin) {
    return fmt::format("most_plasmid_in_{}", origin_names[origin]);
}
}  // namespace

ScreenRules ScreenRules::of(const Combiner& screen) {
    ScreenRules rules;
    // The screen of 0.1.0 has one cut-off, for chromosomes, which serves for plasmids too.
    const float only_cutoff = screen.cutoff("threshold", 1);
    for (std::size_t origin = 0; origin < origin_count; ++origin) {
        rules.cutoffs.least[origin] = screen.cutoff(least_setting(origin), only_cutoff);
        rules.cutoffs.most_plasmid[origin] = screen.cutoff(most_plasmid_setting(origin), 1);
    }
    rules.odd_size_factor = screen.cutoff("odd_size_factor", 0.01F);
    return rules;
}

void ScreenRules::add_to(ModelWriter& model) const {
    const auto set = [&](const std::string& name, float value) {
        model.set(name, fmt::format("{:.4f}", value));
    };
    for (std::size_t origin = 0; origin < origin_count; ++origin) {
        set(least_setting(origin), cutoffs.least[origin]);
        set(most_plasmid_setting(origin), cutoffs.most_plasmid[origin]);
    }
    set("odd_size_factor", odd_size_factor);
}

void ScreenRules::judge(const ClassScores& scores, std::size_t length, Call& call) const {
    OriginScores& own = call.origin_scores.emplace();
    std::copy_n(scores.begin(), origin_count, own.begin());
    if (call.complete && length < shortest_chromosome) {
        own[index_of(Origin::chromosome)] *= odd_size_factor;
        own[index_of(Origin::eukaryote)] *= odd_size_factor;
        own[index_of(Origin::virus)] *= std::sqrt(odd_size_factor);
    }
    if (length > longest_plasmid) {
        own[index_of(Origin::plasmid)] *= odd_size_factor;
        own[index_of(Origin::virus)] *= odd_size_factor;
    }
    round_to_sum_of_one(own);
    call.origin = (call.complete ? for_whole_molecules : cutoffs).origin_of(own);
}
}  // namespace plasmob
