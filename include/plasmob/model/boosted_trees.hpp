#pragma once
#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/model/model_file.hpp"

namespace plasmob {
struct NamedValue {
    /// A literal.
    std::string_view name;
    double value;
};

/// Rows that all have the same named features. NaN stands for unknown.
class FeatureTable {
public:
    /// Adds to the row that end_row() will finish.
    void add(std::initializer_list<NamedValue> features);
    void end_row() { ++rows_; }
    void append_row(const FeatureTable& other, std::size_t row);

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::span<const std::string_view> names() const { return names_; }
    [[nodiscard]] std::span<const float> operator[](std::size_t row) const {
        return std::span(values_).subspan(row * names_.size(), names_.size());
    }

private:
    std::vector<std::string_view> names_;
    std::vector<float> values_;
    std::size_t rows_ = 0;
};

/// Asks one question at each level, whatever the answers before, which restrains it on little data. Bit `i`
/// of a leaf's number says that feature `i` is above its threshold; NaN is not.
struct SymmetricTree {
    static constexpr std::size_t levels = 4;
    std::array<std::uint32_t, levels> features{};
    std::array<float, levels> thresholds{};
    std::array<float, 1 << levels> leaves{};
};

/// A yes-or-no model: the leaves of its trees sum to the log odds. Thread-safe.
class BoostedTrees {
public:
    BoostedTrees() = default;
    BoostedTrees(std::span<const std::string_view> features, std::vector<SymmetricTree> trees);
    /// Throws UserError.
    BoostedTrees(const ModelFile& file, const std::string& name);
    void add_to(ModelWriter& file, const std::string& name) const;

    /// One for each row. Throws UserError if the table lacks a feature of the model.
    [[nodiscard]] std::vector<float> probabilities(const FeatureTable& table) const;

private:
    std::vector<std::string> features_;
    std::vector<SymmetricTree> trees_;
};
}  // namespace plasmob
