#pragma once
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/iea/codon_usage.hpp"
#include "plasmob/iea/group_labels.hpp"

namespace plasmob {
struct ComparisonSettings {
    std::string labels_path;
    /// Empty to let read_group_labels choose.
    std::string label_column;
    /// Two labels, or none where the records have just two between them. The one that sorts last then comes
    /// first, as `transmissible`, `yes` and `1` do.
    std::vector<std::string> groups;
};

/// Tests whether two groups of rows differ in each entropy: Table 1 of the PlasTrans paper.
class Comparison {
public:
    /// Reads the labels. Throws UserError.
    explicit Comparison(ComparisonSettings settings);

    /// A row without a label is counted and left out.
    void add(std::string_view id, const CodonEntropy& entropy);

    /// With its header. Logs the rows left out. Throws UserError unless two groups have rows.
    [[nodiscard]] std::string table() const;

private:
    /// For each family and then the mean, the values that are not NA.
    using Values = std::array<std::vector<double>, synonym_family_count + 1>;

    /// Labels that differ only in letter case are one.
    struct LabelOrder {
        bool operator()(const std::string& left, const std::string& right) const;
    };

    [[nodiscard]] std::vector<std::string> choose_groups() const;

    ComparisonSettings settings_;
    GroupLabels labels_;
    std::map<std::string, Values, LabelOrder> values_by_label_;
    std::size_t unlabelled_ = 0;
    std::string first_unlabelled_;
};
}  // namespace plasmob
