#pragma once
#include <array>
#include <mutex>
#include <optional>
#include <string>

#include "plasmob/mob/embedding.hpp"
#include "plasmob/seq/sequence_portion.hpp"

namespace plasmob {
/// The lengths that each of MOBFinder's forests is trained on.
struct LengthBand {
    std::size_t shortest;
    std::size_t longest;
};
inline constexpr std::array<LengthBand, 4> forest_bands = {
    {{100, 400}, {401, 800}, {801, 1200}, {1201, 1600}}};

[[nodiscard]] std::string forest_name(std::size_t band);

/// The forests' scores of a sequence's windows, each weighted by its usable length.
struct MobSignature {
    std::array<double, class_count> score_sums{};
    /// The 4-mers of all the windows.
    std::size_t weight = 0;

    /// MOBFinder's scores. `weight` is positive.
    [[nodiscard]] ClassScores scores() const;
    void merge(const MobSignature& other);
};

/// MOBFinder's method. Thread-safe.
class MobTyper {
public:
    /// Asks only the first `most_trees` of each forest.
    explicit MobTyper(const ModelFile& file, std::size_t most_trees = SIZE_MAX);

    /// One for each portion, which does not depend on the others. `counted` is empty, or has for each the
    /// 4-mers of its whole sequence. Throws UserError when a forest is damaged.
    [[nodiscard]] std::vector<MobSignature> signatures(
        std::span<const SequencePortion> portions, std::span<const TetramerCounts* const> counted = {}) const;

    /// Read at first use, since most small jobs need only one.
    [[nodiscard]] const Forest& forest(std::size_t band) const;
    [[nodiscard]] const DenseLayer& vectors() const { return vectors_; }

private:
    ModelFile file_;
    std::size_t most_trees_;
    DenseLayer vectors_;
    mutable std::mutex loading_;
    mutable std::array<std::atomic<bool>, forest_bands.size()> loaded_{};
    mutable std::array<std::optional<Forest>, forest_bands.size()> forests_;
};
}  // namespace plasmob
