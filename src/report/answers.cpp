#include "plasmob/report/answers.hpp"

#include <algorithm>
#include <cmath>

namespace plasmob {
namespace {
constexpr std::string_view unscreened = "assumed plasmid";
constexpr std::string_view unscored = "no score";

constexpr auto origin_labels =
    std::to_array<std::string_view>({"", origin_names[0], unscreened, origin_names[1], origin_names[2],
                                     origin_names[3], uncertain_class, unscored});
constexpr auto trans_labels =
    std::to_array<std::string_view>({"", trans_class_names[1], trans_class_names[0], uncertain_class});
constexpr auto mob_labels = [] {
    std::array<std::string_view, most_labels> labels;
    labels.front() = "";
    std::ranges::copy(class_names, labels.begin() + 1);
    labels.back() = uncertain_class;
    return labels;
}();

Answer answer(std::size_t level, std::string_view label, float score) {
    return {label_named(level, label), std::isnan(score) ? no_steps : steps_of(score)};
}

std::string_view origin_label(const Call& call) {
    if (!call.origin) return unscored;
    return call.origin == Origin::plasmid && !call.origin_scores ? unscreened : name_of(*call.origin);
}
}  // namespace

std::span<const std::string_view> label_names(std::size_t level) {
    return std::array<std::span<const std::string_view>, level_count>{origin_labels, trans_labels, mob_labels}
        .at(level);
}

Label label_named(std::size_t level, std::string_view name) {
    const auto names = label_names(level);
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? 0 : found - names.begin();
}

Answers answers_of(const Call& call) {
    Answers answers;
    answers[0] = answer(0, origin_label(call),
                        call.origin_scores ? (*call.origin_scores)[index_of(Origin::plasmid)] : NAN);
    if (call.is_no_plasmid()) return answers;
    if (call.trans) answers[1] = answer(1, call.trans->label(), call.trans->score);
    if (call.mob) answers[2] = answer(2, call.mob->label(), std::ranges::max(call.mob->scores));
    return answers;
}
}  // namespace plasmob
