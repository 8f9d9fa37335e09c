#include "plasmob/evidence/site_alignment.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "plasmob/evidence/site_words.hpp"

namespace plasmob {
namespace {
using Place = std::ptrdiff_t;
constexpr Place word = site_word_length;
/// The words that are compared to choose between diagonals. With words_to_stay of them, no gap is tried.
constexpr Place look_ahead = 32;
constexpr int words_to_stay = 12;
constexpr Place longest_gap = 16;
/// How many more words a gap must bring.
constexpr float words_for_a_gap = 3.0F;
constexpr float words_for_a_gap_base = 0.4F;
/// The share of unseen bases that differ: of the first few, and of any more. Replicons are mostly genes,
/// whose changes keep to every third base; those of an oriT crowd together.
constexpr Place short_unseen = 4;
constexpr float short_unseen_share = 0.2F;
constexpr float replicon_unseen_share = 0.42F;
constexpr float orit_unseen_share = 0.65F;
constexpr Place longest_unseen_end = 6;
constexpr float largest_drop = 60.0F;
static_assert(site_band + longest_gap + look_ahead + word <= site_margin);

struct Tally {
    Place probe_bases = 0;
    Place sequence_bases = 0;
    float matches = 0;
    float columns = 0;
    float score = 0;

    void add_pairs(Place pairs, float mismatches) {
        probe_bases += pairs;
        sequence_bases += pairs;
        columns += pairs;
        matches += pairs - mismatches;
        score += 2 * (pairs - mismatches) - 3 * mismatches;
    }
    /// Positive for bases that only the sequence has.
    void add_gap(Place gap) {
        (gap > 0 ? sequence_bases : probe_bases) += std::abs(gap);
        columns += std::abs(gap);
        score -= 5 + 2 * std::abs(gap);
    }
};

/// Among the unseen bases between two shared words, `sure` are known to differ: those at the ends.
float mismatches_among(Place unseen, Place sure, SiteKind kind) {
    if (unseen <= sure) return unseen;
    const Place first = std::min(unseen - sure, short_unseen);
    const float share = kind == SiteKind::orit ? orit_unseen_share : replicon_unseen_share;
    return sure + first * short_unseen_share + (unseen - sure - first) * share;
}

/// Follows an alignment one way, from run to run of shared words. Step is 1 or -1.
template <Place Step>
class Walk {
public:
    Walk(const std::uint8_t* sequence, const std::uint8_t* probe, Place words_left, SiteKind kind)
        : sequence_(sequence), probe_(probe), words_left_(words_left), kind_(kind) {}

    /// What lies beyond the first word, as far as the score is highest.
    Tally best() {
        Tally best;
        for (;;) {
            Place run = 0;
            while (shared(tally_.sequence_bases + run + 1, tally_.probe_bases + run + 1)) ++run;
            tally_.add_pairs(run, 0);
            if (tally_.score > best.score) best = tally_;
            if (tally_.score < best.score - largest_drop || !reach_next_word()) break;
        }
        // A mismatch near the probe's end hides the bases beyond it, which most often match.
        const Place rest = words_left_ - best.probe_bases;
        if (rest > 2 && rest <= longest_unseen_end &&
            sequence_[Step * (best.sequence_bases + rest)] != no_sequence_word)
            best.add_pairs(rest, mismatches_among(rest, 1, kind_));
        return best;
    }

private:
    [[nodiscard]] bool shared(Place in_sequence, Place in_probe) const {
        return sequence_[Step * in_sequence] == probe_[Step * in_probe];
    }

    /// The first words that lie wholly beyond what is aligned, after a gap.
    [[nodiscard]] Place next_in_sequence(Place gap) const {
        return tally_.sequence_bases + word + std::max<Place>(gap, 0);
    }
    [[nodiscard]] Place next_in_probe(Place gap) const {
        return tally_.probe_bases + word + std::max<Place>(-gap, 0);
    }

    [[nodiscard]] int shared_ahead(Place gap) const {
        constexpr Place lowest = Step > 0 ? 0 : 1 - look_ahead;
        const std::uint8_t* sequence = sequence_ + Step * next_in_sequence(gap) + lowest;
        const std::uint8_t* probe = probe_ + Step * next_in_probe(gap) + lowest;
        std::uint8_t count = 0;
        for (Place i = 0; i < look_ahead; ++i) count += sequence[i] == probe[i];
        return count;
    }

    /// The gap, most often none, after which the most words are shared.
    [[nodiscard]] std::optional<Place> best_gap() const {
        float most = shared_ahead(0);
        if (most >= words_to_stay) return 0;
        // Near the probe's end fewer words are left to match, truly or by chance.
        const float opening =
            words_for_a_gap * std::min(look_ahead, words_left_ - tally_.probe_bases - word) / look_ahead;
        Place best = 0;
        const Place drift = tally_.sequence_bases - tally_.probe_bases;
        const Place last = std::min(longest_gap, site_band - drift);
        for (Place gap = std::max(-longest_gap, -site_band - drift); gap <= last; ++gap) {
            const float worth = shared_ahead(gap) - opening - words_for_a_gap_base * std::abs(gap);
            if (worth > most) {
                most = worth;
                best = gap;
            }
        }
        return most > 0 ? std::optional(best) : std::nullopt;
    }

    bool reach_next_word() {
        for (int misses = 0; misses < 2 && tally_.probe_bases + word <= words_left_; ++misses) {
            const auto gap = best_gap();
            if (!gap) {
                tally_.add_pairs(look_ahead, look_ahead / 2.0F);
                continue;
            }
            Place unseen = 0;
            while (!shared(next_in_sequence(*gap) + unseen, next_in_probe(*gap) + unseen)) ++unseen;
            if (*gap != 0) tally_.add_gap(*gap);
            tally_.add_pairs(unseen + word, mismatches_among(unseen, *gap == 0 ? 2 : 1, kind_));
            return true;
        }
        return false;
    }

    const std::uint8_t* sequence_;
    const std::uint8_t* probe_;
    Place words_left_;
    SiteKind kind_;
    Tally tally_;
};
}  // namespace

SiteAlignment align_site(const std::uint8_t* sequence, const std::uint8_t* probe, Place words, Place start,
                         SiteKind kind) {
    const Tally left = Walk<-1>(sequence + start, probe + start, start, kind).best();
    const Tally right = Walk<1>(sequence + start, probe + start, words - 1 - start, kind).best();
    return {.begin = start - left.sequence_bases,
            .end = start + word + right.sequence_bases,
            .probe_bases = left.probe_bases + word + right.probe_bases,
            .score = left.score + 2 * word + right.score,
            .identity = (left.matches + word + right.matches) / (left.columns + word + right.columns)};
}
}  // namespace plasmob
