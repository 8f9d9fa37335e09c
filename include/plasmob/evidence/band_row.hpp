#pragma once
#include <cstddef>
#include <cstdint>

namespace plasmob {
/// One row of Gotoh's three tables in a local alignment to a ScoreMatrix. Every pointer is to the row's first
/// place, and has `spare` elements after its last; the tables get zeros there.
struct BandRow {
    static constexpr std::size_t spare = 32;
    std::size_t places;

    /// The rows that a pair may follow: in frame, and through a shift of either kind.
    const std::int16_t* before;
    const std::int16_t* after_loss;
    const std::int16_t* after_gain;
    const std::int16_t* inserted_before;

    const std::int8_t* scores;
    const std::int16_t* insert_open;
    const std::int16_t* insert_extend;
    const std::int16_t* delete_open;
    /// The costs of extending a deletion, summed up to each place, and wrapping round.
    const std::int16_t* delete_extend_sums;
    int frameshift_cost;
    /// What an insertion of this symbol costs besides.
    int toll;

    /// Alignments that end anyhow, in a residue with no place, and in a place with no residue.
    std::int16_t* any;
    std::int16_t* inserted;
    std::int16_t* deleted;

    /// Returns the row's best score.
    [[nodiscard]] int fill() const;
};
}  // namespace plasmob
