#include "plasmob/iea/comparison.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/rank_sum.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/iea/entropy_table.hpp"

namespace plasmob {
namespace {
// Equal entropies can differ in their last bits. As printed they tie, and R gets the same from the table.
double as_printed(double value) {
    return parse_number<double>(TableWriter().number(value, entropy_decimals).rows()).value();
}

double mean_of(const std::vector<double>& values) {
    return values.empty() ? NAN : std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

template <class Map>
std::string list_keys(const Map& map) {
    constexpr std::size_t most = 5;
    std::string list;
    std::size_t listed = 0;
    for (const auto& entry : map) {
        if (listed == most) return list + ", ...";
        list += fmt::format("{}'{}'", listed++ == 0 ? "" : ", ", entry.first);
    }
    return list;
}
}  // namespace

bool Comparison::LabelOrder::operator()(const std::string& left, const std::string& right) const {
    return strcasecmp(left.c_str(), right.c_str()) < 0;
}

Comparison::Comparison(ComparisonSettings settings)
    : settings_(std::move(settings)),
      labels_(read_group_labels(LineReader(settings_.labels_path), settings_.label_column)) {
    if (labels_.empty())
        throw UserError(
            fmt::format("{}: no row has both an id and a label; --compare needs a table of the two",
                        settings_.labels_path));
}

void Comparison::add(std::string_view id, const CodonEntropy& entropy) {
    const auto label = labels_.find(std::string(id));
    if (label == labels_.end()) {
        if (unlabelled_++ == 0) first_unlabelled_ = id;
        return;
    }
    Values& values = values_by_label_[label->second];
    for (std::size_t measure = 0; measure < values.size(); ++measure) {
        const double value = measure < synonym_family_count ? entropy.values[measure] : entropy.mean;
        if (!std::isnan(value)) values[measure].push_back(as_printed(value));
    }
}

std::vector<std::string> Comparison::choose_groups() const {
    const std::string& path = settings_.labels_path;
    if (values_by_label_.empty()) {
        throw UserError(
            fmt::format("{}: no id matches: it has '{}', and the input has '{}'; put the ids in the first "
                        "column or name it 'id'",
                        path, labels_.begin()->first, first_unlabelled_));
    }
    for (const std::string& group : settings_.groups) {
        if (values_by_label_.contains(group)) continue;
        throw UserError(fmt::format("{}: no record is labelled '{}'; give --groups two of {}", path, group,
                                    list_keys(values_by_label_)));
    }
    if (!settings_.groups.empty()) return settings_.groups;
    if (values_by_label_.size() != 2) {
        throw UserError(
            fmt::format("{}: --compare needs two groups, but the records fall in {}: {}; choose with "
                        "--label-column NAME or --groups A,B",
                        path, values_by_label_.size(), list_keys(values_by_label_)));
    }
    return {values_by_label_.rbegin()->first, values_by_label_.begin()->first};
}

std::string Comparison::table() const {
    TableWriter table;
    for (const char* name :
         {"amino_acid", "mean_1", "mean_2", "auc", "p_value", "n_1", "n_2", "group_1", "group_2"})
        table.text(name);
    table.end_row();
    if (values_by_label_.empty() && unlabelled_ == 0) return std::string(table.rows());

    const std::vector<std::string> groups = choose_groups();
    if (unlabelled_ > 0) {
        log::warning(fmt::format("{}: rows without a label are left out: {}, such as '{}'",
                                 settings_.labels_path, unlabelled_, first_unlabelled_));
    }
    for (std::size_t measure = 0; measure <= synonym_family_count; ++measure) {
        const std::vector<double>& first = values_by_label_.at(groups[0])[measure];
        const std::vector<double>& second = values_by_label_.at(groups[1])[measure];
        const RankSum test = rank_sum_test(first, second);
        table.text(measure < synonym_family_count ? synonym_family_name(measure) : "mean");
        for (const double value : {mean_of(first), mean_of(second), test.auc})
            table.number(value, entropy_decimals);
        table.text_or_na(std::isnan(test.p_value) ? "" : fmt::format("{:.4g}", test.p_value));
        table.integer(first.size()).integer(second.size()).text(groups[0]).text(groups[1]).end_row();
    }
    return std::string(table.rows());
}
}  // namespace plasmob
