#include "plasmob/evidence/site_search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>
#include <tuple>

#include "plasmob/base/scratch.hpp"
#include "plasmob/evidence/site_alignment.hpp"
#include "plasmob/evidence/site_seed_scan.hpp"

namespace plasmob {
namespace {
/// Signed, since a probe may hang over either end of a sequence.
using Place = std::ptrdiff_t;
constexpr Place word = site_word_length;
constexpr Place seed_span = site_seed_span;

constexpr float least_identity = 0.8F;
constexpr float least_coverage = 0.8F;
/// Below this, short probes match by chance.
constexpr float least_score = 50.0F;
/// The words round a seed that are compared before anything is aligned, and how many must be shared.
constexpr Place glance_words = 64;
constexpr int least_shared_at_a_glance = 20;
/// Within one length of a probe. This bounds the work on repeats.
constexpr int most_tries = 4;
/// Placements this close give the same alignment.
constexpr Place same_placement = 8;

/// The bases from `first` on: round the origin of a circle, and unknown beyond the ends of a line.
void copy_bases(SequenceView bases, bool circular, Place first, std::span<Base> copy) {
    const Place length = std::ssize(bases);
    if (circular && (first < 0 || first >= length)) first = (first % length + length) % length;
    while (!copy.empty()) {
        const bool inside = first >= 0 && first < length;
        const Place count = std::min(std::ssize(copy), inside      ? length - first
                                                       : first < 0 ? -first
                                                                   : std::ssize(copy));
        if (inside) {
            std::copy_n(bases.begin() + first, count, copy.begin());
        } else {
            std::fill_n(copy.begin(), count, unknown_base);
        }
        copy = copy.subspan(count);
        first = circular ? 0 : first + count;
    }
}

struct Candidate {
    SiteHit hit;
    float score = 0;
    std::size_t probe = 0;
};

/// A probe laid along the sequence without gaps.
struct Placement {
    std::size_t probe = 0;
    bool reverse = false;
    /// Of the sequence, the leftmost base under the probe.
    Place left = 0;
    Place length = 0;

    /// Where `count` bases that start at `first` of the probe begin in the sequence.
    [[nodiscard]] Place leftmost(Place first, Place count) const {
        return left + (reverse ? length - first - count : first);
    }
};

/// What has been tried for one strand of one probe. Places count on from one search to the next, so that
/// nothing need be cleared between them.
struct Progress {
    /// Seeds before this are passed over.
    Place done_until = 0;
    /// So are those before `failed_until` that lie near the last placement that failed.
    Place failed_left = 0;
    Place failed_until = 0;
    Place tries_until = 0;
    int tries = 0;
};

struct Scratch {
    std::vector<Progress> progress;
    Place next_start = 0;
    Sequence bases;
    Sequence reversed;
    std::vector<std::uint8_t> sequence_words;
    std::vector<std::uint8_t> probe_words;
};

class Search {
public:
    Search(const SiteIndex& index, SequenceView bases, bool circular, Scratch& scratch)
        : index_(index), bases_(bases), circular_(circular), scratch_(scratch), start_(scratch.next_start) {
        room_in(scratch.progress, 2 * index.probes().size());
        scratch.next_start += bases.size() + 2 * longest_probe;
    }

    std::vector<Candidate> candidates() && {
        const std::size_t places = circular_ ? bases_.size() : bases_.size() - site_seed_span + 1;
        std::array<Base, site_scan_bases> part;
        for (std::size_t first = 0; first < places; first += site_scan_places) {
            copy_bases(bases_, circular_, first, part);
            for (const PassedSeed& passed :
                 scan_site_seeds(part, std::min(site_scan_places, places - first), index_.filter())) {
                const SiteSeed seed(passed.bases);
                index_.for_each_posting(seed.hash, [&](std::size_t probe, Place in_probe, bool flipped) {
                    follow_seed(probe, flipped != seed.flipped, first + passed.place, in_probe);
                });
            }
        }
        return std::move(found_);
    }

private:
    void follow_seed(std::size_t probe, bool reverse, Place place, Place in_probe) {
        Progress& progress = scratch_.progress[2 * probe + reverse];
        const Place now = start_ + place;
        if (now < progress.done_until) return;
        const Place length = index_.probes()[probe].length;
        const Placement placement{probe, reverse,
                                  place - (reverse ? length - seed_span - in_probe : in_probe), length};
        if (now < progress.failed_until &&
            std::abs(start_ + placement.left - progress.failed_left) <= same_placement)
            return;
        if (now >= progress.tries_until) {
            progress.tries_until = now + length;
            progress.tries = 0;
        }
        if (progress.tries == most_tries) return;
        const auto shared_word = glance(placement, in_probe);
        if (!shared_word) return;

        ++progress.tries;
        const SiteAlignment alignment = align(placement, *shared_word);
        const Place aligned = alignment.end - alignment.begin;
        const Place begin = placement.leftmost(alignment.begin, aligned);
        if (keep(placement, alignment, begin)) {
            progress.done_until = start_ + begin + aligned - seed_span + 1;
        } else {
            progress.failed_left = start_ + placement.left;
            progress.failed_until = start_ + begin + aligned;
        }
    }

    /// The words of the sequence that lie under `count` of the probe's, from `first` on.
    const std::uint8_t* words_under(const Placement& placement, Place first, Place count) {
        const Place size = count + word - 1;
        std::span bases(room_in(scratch_.bases, size), size);
        copy_bases(bases_, circular_, placement.leftmost(first, size), bases);
        if (placement.reverse) {
            const std::span reversed(room_in(scratch_.reversed, size), size);
            reverse_complement(bases, reversed);
            bases = reversed;
        }
        const std::span words(room_in(scratch_.sequence_words, count), count);
        hash_site_words(bases, no_sequence_word, words);
        return words.data();
    }

    /// Most seeds match by chance. For one that does not, the middle of the longest run of shared words near
    /// it.
    std::optional<Place> glance(const Placement& placement, Place in_probe) {
        const auto probe = index_.words_of(index_.probes()[placement.probe]);
        const Place count = std::min(glance_words, std::ssize(probe));
        const Place first =
            std::clamp<Place>(in_probe + (seed_span - word - count) / 2, 0, std::ssize(probe) - count);
        const std::uint8_t* sequence = words_under(placement, first, count);
        std::uint8_t shared = 0;
        for (Place i = 0; i < count; ++i) shared += sequence[i] == probe[first + i];
        if (shared * glance_words < least_shared_at_a_glance * count) return std::nullopt;
        Place longest = 0;
        Place last = 0;
        for (Place i = 0, run = 0; i < count; ++i) {
            run = sequence[i] == probe[first + i] ? run + 1 : 0;
            last = run > longest ? i : last;
            longest = std::max(longest, run);
        }
        return first + last - longest / 2;
    }

    SiteAlignment align(const Placement& placement, Place shared_word) {
        const auto probe = index_.words_of(index_.probes()[placement.probe]);
        const Place count = std::ssize(probe) + 2 * site_margin;
        std::uint8_t* padded = room_in(scratch_.probe_words, count);
        std::fill_n(padded, count, no_probe_word);
        std::ranges::copy(probe, padded + site_margin);
        return align_site(words_under(placement, -site_margin, count) + site_margin, padded + site_margin,
                          std::ssize(probe), shared_word, index_.probes()[placement.probe].kind);
    }

    bool keep(const Placement& placement, const SiteAlignment& alignment, Place begin) {
        const Place length = std::ssize(bases_);
        const float coverage = static_cast<float>(alignment.probe_bases) / placement.length;
        const Place aligned = alignment.end - alignment.begin;
        if (alignment.identity < least_identity || coverage < least_coverage ||
            alignment.score < least_score || aligned > length)
            return false;
        const std::size_t first = (begin % length + length) % length;
        const SiteIndex::Probe& probe = index_.probes()[placement.probe];
        found_.push_back({{probe.kind,
                           probe.name,
                           probe.id,
                           {first, first + aligned},
                           placement.reverse,
                           alignment.identity,
                           coverage},
                          alignment.score,
                          placement.probe});
        return true;
    }

    const SiteIndex& index_;
    SequenceView bases_;
    bool circular_;
    Scratch& scratch_;
    Place start_;
    std::vector<Candidate> found_;
};

/// The places that better hits of one kind have taken: the end of each, by its begin.
class TakenPlaces {
public:
    explicit TakenPlaces(Place circle_length) : circle_length_(circle_length) {}

    /// Unless half of it, or half of a place that is taken, would be shared.
    bool take(Interval place) {
        const auto begin = static_cast<Place>(place.begin);
        const auto end = static_cast<Place>(place.end);
        if (is_taken(begin, end) || is_taken(begin - circle_length_, end - circle_length_) ||
            is_taken(begin + circle_length_, end + circle_length_))
            return false;
        ends_.emplace(begin, end);
        return true;
    }

private:
    /// No place lies within another, so the ends are in order too.
    [[nodiscard]] bool is_taken(Place begin, Place end) const {
        for (auto other = std::make_reverse_iterator(ends_.lower_bound(end));
             other != ends_.rend() && other->second > begin; ++other) {
            const Place shared = std::min(end, other->second) - std::max(begin, other->first);
            if (2 * shared >= std::min(end - begin, other->second - other->first)) return true;
        }
        return false;
    }

    Place circle_length_;
    std::map<Place, Place> ends_;
};
}  // namespace

std::vector<SiteHit> find_sites(const SiteIndex& index, SequenceView bases, bool circular) {
    if (bases.size() < site_seed_span) return {};
    thread_local Scratch scratch;
    std::vector<Candidate> candidates = Search(index, bases, circular, scratch).candidates();
    std::ranges::sort(candidates, {}, [](const Candidate& one) {
        return std::tuple(-one.hit.identity * one.hit.coverage, -one.score, one.probe, one.hit.place.begin,
                          one.hit.place.end, one.hit.reverse);
    });
    TakenPlaces replicons(circular ? std::ssize(bases) : 0);
    TakenPlaces orits = replicons;
    std::vector<SiteHit> hits;
    for (const Candidate& one : candidates) {
        if ((one.hit.kind == SiteKind::replicon ? replicons : orits).take(one.hit.place))
            hits.push_back(one.hit);
    }
    std::ranges::sort(hits, {}, [](const SiteHit& hit) { return std::pair(hit.place.begin, hit.kind); });
    return hits;
}
}  // namespace plasmob
