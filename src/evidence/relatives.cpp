#include "plasmob/evidence/relatives.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "plasmob/evidence/lineage.hpp"

namespace plasmob {
namespace {
/// One or two may be chance, or a short repeat.
constexpr float fewest_shared = 3;
constexpr float farthest_whole = 0.25F;
constexpr float farthest_fragment = 0.06F;

/// A stretch up to this long that so many references hold is a mobile element, and tells of none of them.
constexpr float longest_element = 10'000;
constexpr std::size_t most_holders = 100;
/// A reference is such a holder when it has this share of what the best has.
constexpr float holder_share = 0.6F;

/// A reference votes for its host when its closeness is this share of the best's.
constexpr float least_voting_share = 0.4F;
constexpr float host_majority = 0.9F;
/// Plasmids move between genera. At this distance that is as likely as the best reference's own genus.
constexpr float distance_of_even_odds = 0.2F;

/// Whole numbers add up alike in any order.
unsigned as_weight(float votes) {
    return static_cast<unsigned>(1000 * votes);
}

float share_of(const Likeness& likeness, bool complete) {
    return complete ? likeness.resemblance() : likeness.containment();
}

/// The added k-mer makes 3 of 3 count for less than 19 of 20.
float closeness_of(const Likeness& likeness, bool complete) {
    return complete ? likeness.resemblance() : likeness.shared / (likeness.in_sequence + 1);
}

/// Of equals, the one that the sequence is most of, and then the one added last, which is the user's.
const Likeness* best_of(std::span<const Likeness> likenesses, bool complete) {
    const auto standing = [&](const Likeness& one) {
        return std::tuple(closeness_of(one, complete), one.resemblance(), one.index, one.reference);
    };
    const Likeness* best = nullptr;
    for (const Likeness& likeness : likenesses) {
        if (likeness.shared >= fewest_shared && (best == nullptr || standing(likeness) > standing(*best)))
            best = &likeness;
    }
    return best;
}

bool is_common_element(std::span<const Likeness> likenesses, const Likeness& best) {
    // Much of both is a small plasmid, however common.
    if (best.bases_of(best.shared) > longest_element || best.resemblance() > 0.5F) return false;
    const auto holders = std::ranges::count_if(likenesses, [&](const Likeness& other) {
        return other.containment() >= holder_share * best.containment();
    });
    return static_cast<std::size_t>(holders) > most_holders;
}

std::string_view host_of(std::span<const Likeness> likenesses, const Likeness& best, bool complete) {
    std::vector<LineageVote> votes;
    for (const Likeness& likeness : likenesses) {
        const float share = std::min(1.0F, closeness_of(likeness, complete) / closeness_of(best, complete));
        if (share < least_voting_share) continue;
        const std::string_view lineage = likeness.index->lineage_of(likeness.reference);
        if (lineage.empty()) continue;
        auto vote = std::ranges::find(votes, lineage, &LineageVote::lineage);
        if (vote == votes.end()) vote = votes.insert(vote, {lineage});
        vote->weight += as_weight(share * share);
    }
    const float doubt = distance_at(share_of(best, complete)) / distance_of_even_odds;
    return common_taxon(votes, host_majority, as_weight(doubt));
}
}  // namespace

float distance_at(float share) {
    return std::log(1 / share) / sketch_k;
}

std::vector<Likeness> compare(std::span<const SketchIndex> indexes, const Sketch& sketch) {
    const auto count_below = [&](std::uint32_t ceiling) {
        std::uint32_t count = 0;
        for (const SketchKmer kmer : sketch.kmers) count += kmer.rank < ceiling ? 1 : 0;
        return count;
    };
    const std::size_t below_lowest = count_below(lowest_ceiling);
    thread_local std::vector<SketchIndex::Match> matches;
    std::vector<Likeness> likenesses;
    for (const SketchIndex& index : indexes) {
        index.find_matches(sketch, matches);
        likenesses.reserve(likenesses.size() + matches.size());
        for (const auto [reference, matching] : matches) {
            const SketchIndex::Size size = index.size_of(reference);
            const std::uint32_t ceiling = std::min(size.ceiling, sketch.ceiling);
            const auto in_sequence = static_cast<float>(ceiling == sketch.ceiling   ? sketch.kmers.size()
                                                        : ceiling == lowest_ceiling ? below_lowest
                                                                                    : count_below(ceiling));
            // Two k-mers may share a key.
            const float shared = std::min(static_cast<float>(matching), in_sequence);
            const float thinning = static_cast<float>(ceiling) / static_cast<float>(size.ceiling);
            const float in_reference = std::max(shared, static_cast<float>(size.kmers) * thinning);
            if (shared > 0)
                likenesses.push_back({&index, reference, ceiling, shared, in_sequence, in_reference});
        }
    }
    return likenesses;
}

std::optional<Relative> choose_relative(std::span<const Likeness> likenesses, bool complete) {
    const Likeness* best = best_of(likenesses, complete);
    if (best == nullptr) return std::nullopt;
    const float distance = distance_at(share_of(*best, complete));
    if (distance > (complete ? farthest_whole : farthest_fragment)) return std::nullopt;
    if (is_common_element(likenesses, *best)) return std::nullopt;
    return Relative{best->name(), distance, host_of(likenesses, *best, complete)};
}

std::optional<Relative> find_relative(std::span<const SketchIndex> indexes, SequenceView bases, bool circular,
                                      bool complete) {
    if (indexes.empty()) return std::nullopt;
    const std::uint32_t ceiling = complete ? whole_ceiling(bases.size()) : fragment_ceiling(bases.size());
    return choose_relative(compare(indexes, sketch_of(bases, circular, ceiling)), complete);
}

std::vector<Likeness> find_containing(std::span<const SketchIndex> indexes, SequenceView bases,
                                      float least_share) {
    auto likenesses = compare(indexes, sketch_of(bases, false, whole_ceiling(bases.size())));
    std::erase_if(likenesses, [&](const Likeness& likeness) { return likeness.containment() < least_share; });
    std::ranges::sort(likenesses, {},
                      [](const Likeness& one) { return std::pair(one.index, one.reference); });
    return likenesses;
}
}  // namespace plasmob
