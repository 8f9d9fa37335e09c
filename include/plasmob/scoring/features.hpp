#pragma once
#include <bitset>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "plasmob/scoring/observations.hpp"

namespace plasmob {
inline constexpr std::size_t every_tree = UINT32_MAX;

/// What a combiner is shown of a sequence. Its model file holds this.
struct FeatureRecipe {
    /// Names of features, with spaces between them. Released models use them, so what a name stands for
    /// never changes.
    std::string_view names;
    /// Counts from a longer sequence are scaled down to this length, the longest that the combiner was
    /// trained on, so that it is not asked about values that it has never seen.
    std::size_t longest_piece = 0;
    /// Each MOB class is scored from a row of its own with the same weights, so that what is learned on
    /// common families holds for rare ones. In a single row, a feature of classes is summed up instead.
    bool row_for_each_class = false;
    /// How many trees of each forest vote.
    std::size_t most_trees = every_tree;
    WordSampling sampling = WordSampling::coding_frames;
};

/// What is observed only for the combiners that weigh it.
enum class Extra : std::uint8_t { nothing, gene_layout, long_frame_codons, network, forests };

/// Turns observations into a combiner's rows of numbers. Thread-safe.
class Features {
public:
    explicit Features(const FeatureRecipe& recipe);

    /// The first name that stands for no feature, and is passed over.
    [[nodiscard]] std::optional<std::string_view> unknown_name() const { return unknown_name_; }
    [[nodiscard]] std::size_t rows() const { return rows_; }
    /// In each row.
    [[nodiscard]] std::size_t inputs() const { return inputs_; }
    [[nodiscard]] bool needs(Extra extra) const { return needs_[std::to_underlying(extra)]; }
    [[nodiscard]] WordSampling sampling() const { return sampling_; }
    /// 0 unless it weighs the forests.
    [[nodiscard]] std::size_t trees() const { return needs(Extra::forests) ? most_trees_ : 0; }

    /// `out` has room for all the rows.
    void write(const Observations& seen, float* out) const;

private:
    class Writer;
    struct Feature;

    std::vector<const Feature*> features_;
    std::optional<std::string_view> unknown_name_;
    std::size_t longest_piece_;
    std::size_t most_trees_;
    WordSampling sampling_;
    std::size_t rows_;
    std::size_t inputs_ = 0;
    std::bitset<8> needs_;
};
}  // namespace plasmob
