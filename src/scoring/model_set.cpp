#include "plasmob/scoring/model_set.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/scoring/relaxase_notes.hpp"

namespace plasmob {
std::string cutoff_name(std::string_view name, Prior prior) {
    return fmt::format("{}{}", name, prior == Prior::equal ? "_equal_prior" : "");
}

ModelSet::ModelSet(const std::filesystem::path& requested) : folder_(model_folder(requested)) {}

const ModelFile& ModelSet::operator[](std::string_view kind) {
    const auto found = files_.find(kind);
    return found != files_.end() ? found->second
                                 : files_.emplace(kind, open_model(folder_, kind)).first->second;
}

bool ModelSet::has(std::string_view kind) const {
    return has_model(folder_, kind);
}

Combiner ModelSet::combiner(std::string_view kind, std::span<const std::string_view> classes,
                            std::string_view remedy) {
    const std::string path = model_path(folder_, kind).string();
    if (!has(kind)) {
        throw UserError(
            fmt::format("{}: no such model; make it with `plasmob train {}`, or use {}", path, kind, remedy));
    }
    const ModelFile& file = (*this)[kind];
    for (const std::string_view part : {"trans", "mob"}) {
        if (!file.settings().contains(part) || file.text(part) == (*this)[part].checksum()) continue;
        throw UserError(
            fmt::format("{}: fitted to another {}.model than the one beside it; run `plasmob train {}` again",
                        path, part, kind));
    }
    return {file, classes};
}

Combiner ModelSet::trans_combiner() {
    return combiner("trans-combiner", trans_class_names, "--signature-only");
}

Combiner ModelSet::mob_combiner() {
    return combiner("mob-combiner", class_names, "--signature-only");
}

Combiner ModelSet::screen() {
    return combiner("screen", std::span(origin_names).first(origin_count), "--no-screen");
}

std::optional<Combiner> ModelSet::frame_check() {
    if (!has("frames")) return std::nullopt;
    return Combiner((*this)["frames"], frame_class_names);
}

ClassScores ModelSet::class_weights(Prior prior) {
    ClassScores weights;
    weights.fill(1);
    if (prior == Prior::equal) return weights;
    const ModelFile& file = (*this)["mob"];
    std::ranges::copy(file.array<float>("groups", class_count), weights.begin());
    const auto is_count = [](float groups) { return groups >= 0 && groups < 1e9F; };
    file.require(std::ranges::all_of(weights, is_count) && std::ranges::max(weights) >= 1, "no groups");
    return weights;
}

Cutoffs ModelSet::cutoffs(const ScorerSettings& settings) {
    Cutoffs cutoffs{.cautious = !settings.signature_only && settings.threshold != 0.0F};
    if (cutoffs.cautious && settings.task != Task::mob) {
        const Combiner trans = trans_combiner();
        cutoffs.trans_threshold = trans.cutoff("threshold");
        cutoffs.highest_non_transmissible = trans.cutoff("highest_non_transmissible", 1);
    }
    if (cutoffs.cautious && (settings.task != Task::trans || has("mob-combiner"))) {
        const Combiner mob = mob_combiner();
        cutoffs.mob_threshold = mob.cutoff(cutoff_name("threshold", settings.chosen_prior()));
        cutoffs.least_non_mob = mob.cutoff(cutoff_name("least_non_mob", settings.chosen_prior()), 0);
    }
    if (const auto threshold = settings.threshold) {
        cutoffs.trans_threshold = settings.task == Task::trans ? *threshold : *threshold / 2;
        if (settings.task != Task::trans) cutoffs.mob_threshold = *threshold;
    }
    return cutoffs;
}
}  // namespace plasmob
