#include "plasmob/evidence/matrix_alignment.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "plasmob/evidence/band_row.hpp"

namespace plasmob {
namespace {
using Place = std::ptrdiff_t;

/// Gotoh's three tables, of which only the band is kept. Whatever lies outside it is 0, where a local
/// alignment may start anyway.
class Tables {
public:
    /// Alignments that end anyhow, in a residue with no place, and in a place with no residue.
    enum State { any, inserting, deleting };

    Tables(SymbolText text, const ScoreMatrix& matrix, Band band)
        : text_(text),
          matrix_(matrix),
          band_(band),
          step_(static_cast<Place>(text.step)),
          width_(2 * band.reach + 1 + 2 * margin + BandRow::spare) {
        cells_.assign((text.symbols.size() + lead) * 3 * width_, 0);
        gap_costs_.assign((ScoreMatrix::rows - ScoreMatrix::insert_open) * cost_stride(), 0);
        for (std::size_t row = ScoreMatrix::insert_open; row < ScoreMatrix::rows; ++row)
            std::copy_n(matrix[row], matrix.length, gap_costs(row));
        std::int16_t* const extending = gap_costs(ScoreMatrix::delete_extend);
        std::partial_sum(extending, extending + matrix.length, extending);
    }

    MatrixAlignment align() {
        MatrixAlignment best;
        Place last = 0;
        for (Place i = 0; i < std::ssize(text_.symbols); ++i) {
            const int score = fill_row(i);
            if (score <= best.score) continue;
            best.score = score;
            last = i;
        }
        if (best.score > 0) trace_back(last, best);
        return best;
    }

private:
    /// Rows before the first, and places on either side of the band, so that no neighbour is out of bounds.
    static constexpr Place lead = 6;
    static constexpr Place margin = 3;

    [[nodiscard]] Place band_start(Place i) const {
        return (i + lead) / step_ - lead / step_ - band_.diagonal - band_.reach;
    }
    /// Of the row's place 0, which may lie outside the band.
    [[nodiscard]] Place offset(State state, Place i) const {
        return ((i + lead) * 3 + state) * width_ + margin - band_start(i);
    }
    [[nodiscard]] int at(State state, Place i, Place place) const { return cells_[offset(state, i) + place]; }
    /// A gap does not get round a stop.
    [[nodiscard]] int toll(Place i) const {
        const std::uint8_t symbol = text_.symbols[i];
        return symbol == ScoreMatrix::stop || symbol == ScoreMatrix::tga ? -matrix_[ScoreMatrix::stop][0] : 0;
    }

    [[nodiscard]] std::size_t cost_stride() const { return 1 + matrix_.length + BandRow::spare; }
    /// A row of the matrix in 16 bits, after a 0.
    [[nodiscard]] std::int16_t* gap_costs(std::size_t row) const {
        return &gap_costs_[(row - ScoreMatrix::insert_open) * cost_stride() + 1];
    }

    /// Returns the row's best score.
    int fill_row(Place i) {
        const Place begin = std::max<Place>(band_start(i), 0);
        const Place count =
            std::min(band_start(i) + 2 * band_.reach + 1, static_cast<Place>(matrix_.length)) - begin;
        if (count <= 0) return 0;
        const auto row = [&](State state, Place of) { return &cells_[offset(state, of) + begin]; };
        const Place shift = step_ > 1 ? 1 : 0;
        return BandRow{.places = static_cast<std::size_t>(count),
                       .before = row(any, i - step_),
                       .after_loss = row(any, i - step_ + shift),
                       .after_gain = row(any, i - step_ - shift),
                       .inserted_before = row(inserting, i - step_),
                       .scores = matrix_[text_.symbols[i]] + begin,
                       .insert_open = gap_costs(ScoreMatrix::insert_open) + begin,
                       .insert_extend = gap_costs(ScoreMatrix::insert_extend) + begin,
                       .delete_open = gap_costs(ScoreMatrix::delete_open) + begin,
                       .delete_extend_sums = gap_costs(ScoreMatrix::delete_extend) + begin,
                       .frameshift_cost = frameshift_cost,
                       .toll = toll(i),
                       .any = row(any, i),
                       .inserted = row(inserting, i),
                       .deleted = row(deleting, i)}
            .fill();
    }

    /// The row before a pair, if that pair gives `score`.
    [[nodiscard]] std::optional<Place> row_before_pair(Place i, Place place, int score) const {
        const int rest = score - matrix_[text_.symbols[i]][place];
        if (at(any, i - step_, place - 1) == rest) return i - step_;
        for (const Place shift : {1, -1}) {
            if (step_ > 1 && at(any, i - step_ + shift, place - 1) - frameshift_cost == rest)
                return i - step_ + shift;
        }
        return std::nullopt;
    }

    void trace_back(Place i, MatrixAlignment& found) const {
        Place place = std::max<Place>(band_start(i), 0);
        while (at(any, i, place) != found.score) ++place;
        found.reference.end = place + 1;
        found.query = {0, static_cast<std::size_t>(i + step_)};
        for (State state = any; at(state, i, place) > 0;) {
            const int score = at(state, i, place);
            if (state == inserting) {
                const bool opened =
                    at(any, i - step_, place) - matrix_[ScoreMatrix::insert_open][place] - toll(i) == score;
                state = opened ? any : inserting;
                i -= step_;
            } else if (state == deleting) {
                const bool extended =
                    at(deleting, i, place - 1) - matrix_[ScoreMatrix::delete_extend][place] == score;
                state = extended ? deleting : any;
                found.pairs.emplace_back();
                --place;
            } else if (const auto before = row_before_pair(i, place, score)) {
                found.pairs.emplace_back(found.query.begin = i);
                i = *before;
                --place;
            } else {
                state = at(inserting, i, place) == score ? inserting : deleting;
            }
        }
        std::ranges::reverse(found.pairs);
        found.reference.begin = found.reference.end - found.pairs.size();
    }

    static std::array<std::vector<std::int16_t>, 2>& scratch() {
        thread_local std::array<std::vector<std::int16_t>, 2> own;
        return own;
    }

    SymbolText text_;
    const ScoreMatrix& matrix_;
    Band band_;
    Place step_;
    Place width_;
    std::vector<std::int16_t>& cells_ = scratch()[0];
    std::vector<std::int16_t>& gap_costs_ = scratch()[1];
};
}  // namespace

MatrixAlignment align_to_matrix(SymbolText text, const ScoreMatrix& matrix, Band band) {
    // The residues that face no place are left out, so that a long text costs no more than a short one.
    const auto step = static_cast<Place>(text.step);
    const Place residues = (std::ssize(text.symbols) + step - 1) / step;
    const Place first = std::clamp<Place>(band.diagonal - band.reach, 0, residues);
    const Place end =
        std::clamp<Place>(band.diagonal + band.reach + static_cast<Place>(matrix.length), first, residues);
    if (first == end) return {};
    const std::size_t skipped = first * step;
    text.symbols =
        text.symbols.subspan(skipped, std::min<std::size_t>(end * step, text.symbols.size()) - skipped);
    MatrixAlignment found = Tables(text, matrix, {band.diagonal - first, band.reach}).align();
    found.query = {found.query.begin + skipped, found.query.end + skipped};
    for (auto& pair : found.pairs) {
        if (pair) *pair += skipped;
    }
    return found;
}
}  // namespace plasmob
