#include "plasmob/scoring/combiner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "plasmob/base/scratch.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
struct Description {
    FeatureRecipe recipe;
    std::string_view classes;
};

/// The files of 0.1.0 do not describe themselves.
Description description_in_first_release(const ModelFile& file) {
    std::ignore = file.number("feature_version", 1, 1);
    if (file.text("kind") == "screen") {
        return {
            {"length plasmid_words open_frames composition chromosome_words tetramers long_frame_amino_acids",
             50'000},
            "plasmid chromosome"};
    }
    if (file.text("kind") == "trans-combiner") {
        return {{"length plasmid_words open_frames composition marker_bits class_words class_forests "
                 "class_markers network",
                 200'000},
                "non-transmissible transmissible"};
    }
    return {
        {"length plasmid_words open_frames composition marker_bits class_words class_forests class_markers "
         "class_identity",
         200'000, true},
        "MOBB MOBC MOBF MOBH MOBL MOBM MOBP MOBQ MOBT MOBV non-mob"};
}

Description description_of(const ModelFile& file) {
    if (!file.settings().contains("features")) {
        Description description = description_in_first_release(file);
        description.recipe.sampling = WordSampling::open_frames;
        return description;
    }
    return {{file.text("features"), static_cast<std::size_t>(file.number("longest_piece", 1, 1e9)),
             file.number("row_for_each_class", 0, 1) > 0,
             file.settings().contains("most_trees")
                 ? static_cast<std::size_t>(file.number("most_trees", 1, every_tree))
                 : every_tree},
            file.text("classes")};
}

Features features_of(const ModelFile& file) {
    Features features(description_of(file).recipe);
    if (const auto name = features.unknown_name())
        file.fail(fmt::format("it weighs {}, which only a newer plasmob may know", excerpt(*name)));
    return features;
}

std::vector<std::size_t> places_of(const ModelFile& file, std::span<const std::string_view> classes,
                                   std::size_t rows) {
    std::vector<std::size_t> places;
    for (const std::string_view name : split(description_of(file).classes, ' ')) {
        const std::size_t place = std::ranges::find(classes, name) - classes.begin();
        file.require(place < classes.size() && !std::ranges::contains(places, place), "an unexpected class");
        places.push_back(place);
    }
    file.require(places.size() >= 2 && (rows == 1 || rows == places.size()), "too few classes");
    return places;
}
}  // namespace

void describe_combiner(ModelWriter& model, const FeatureRecipe& recipe,
                       std::span<const std::string_view> classes) {
    model.set("features", recipe.names);
    model.set("longest_piece", recipe.longest_piece);
    model.set("row_for_each_class", recipe.row_for_each_class ? 1 : 0);
    if (recipe.most_trees != every_tree) model.set("most_trees", recipe.most_trees);
    model.set("classes", joined(classes, " "));
}

Combiner::Combiner(ModelFile file, std::span<const std::string_view> classes)
    : file_(std::move(file)),
      features_(features_of(file_)),
      places_(places_of(file_, classes, features_.rows())),
      class_count_(classes.size()),
      perceptron_(file_, features_.inputs(), logits_for(places_.size()) / features_.rows()) {}

std::vector<ClassScores> Combiner::weigh(std::span<const Observations* const> seen) const {
    // Enough sequences to keep the weights in registers, and few enough to stay in the cache.
    constexpr std::size_t at_once = 12;
    const std::size_t width = features_.rows() * features_.inputs();
    thread_local std::vector<float> scratch;
    float* const rows = room_in(scratch, at_once * width);
    std::vector<ClassScores> scores(seen.size());
    for (std::size_t first = 0; first < seen.size(); first += at_once) {
        const std::size_t count = std::min(at_once, seen.size() - first);
        for (std::size_t i = 0; i < count; ++i) features_.write(*seen[first + i], rows + i * width);
        weigh({rows, count * width}, std::span(scores).subspan(first, count));
    }
    return scores;
}

void Combiner::weigh(std::span<const float> rows, std::span<ClassScores> scores) const {
    const std::size_t each = logits_for(places_.size());
    thread_local std::vector<float> logits;
    logits.resize(scores.size() * each);
    perceptron_.logits(rows, logits);
    for (std::size_t i = 0; i < scores.size(); ++i) {
        ClassScores own{};
        std::copy_n(&logits[i * each], each, &own[places_.size() - each]);
        const std::span odds(own.data(), places_.size());
        const float best = std::ranges::max(odds);
        // The floor leaves some weight to share out when the prior rules the best class out.
        for (float& value : odds) value = std::exp(std::max(-60.0F, value - best));
        const float total = std::accumulate(odds.begin(), odds.end(), 0.0F);
        scores[i] = {};
        std::fill_n(scores[i].begin(), class_count_, NAN);
        for (std::size_t c = 0; c < odds.size(); ++c) scores[i][places_[c]] = odds[c] / total;
    }
}

float Combiner::cutoff(std::string_view name, std::optional<float> otherwise) const {
    if (otherwise && !file_.settings().contains(name)) return *otherwise;
    return static_cast<float>(file_.number(name, 0, 1));
}

ClassScores with_prior(ClassScores scores, const ClassScores& groups) {
    for (std::size_t c = 0; c < class_count; ++c) scores[c] *= groups[c];
    const float total = std::accumulate(scores.begin(), scores.end(), 0.0F);
    for (float& score : scores) score /= total;
    return scores;
}
}  // namespace plasmob
