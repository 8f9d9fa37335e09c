#pragma once
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/evidence/sketch_index.hpp"

/// Which reference plasmids a sequence is like. All of this is thread-safe, gives the same for either strand
/// and any rotation of a circle, and throws UserError on meeting damage. Names live as long as the indexes.
namespace plasmob {
struct Relative {
    std::string_view name;
    /// Mash's for a complete plasmid; for a fragment, that to the part of the reference which it is like.
    float distance = 0;
    /// The lowest taxon that holds the hosts of nearly all near references; empty if unknown.
    std::string_view host;
};

/// Nothing where no reference is near, or for a piece of DNA that a great many of them share.
[[nodiscard]] std::optional<Relative> find_relative(std::span<const SketchIndex> indexes, SequenceView bases,
                                                    bool circular, bool complete);

/// What a sequence shares with one reference. The counts are of k-mers below the lower of the two ceilings.
struct Likeness {
    const SketchIndex* index;
    std::uint32_t reference;
    std::uint32_t ceiling;
    float shared;
    float in_sequence;
    float in_reference;

    [[nodiscard]] std::string_view name() const { return index->name_of(reference); }
    /// The share of the sequence's k-mers that the reference holds.
    [[nodiscard]] float containment() const { return shared / in_sequence; }
    /// The share of the k-mers of both, which Mash's distance is made from.
    [[nodiscard]] float resemblance() const { return 2 * shared / (in_sequence + in_reference); }
    /// About how many bases so many sampled k-mers stand for.
    [[nodiscard]] float bases_of(float kmers) const {
        return kmers * rank_count / static_cast<float>(ceiling);
    }
};

/// The share of bases that differ, where `share` of the k-mers are the same.
[[nodiscard]] float distance_at(float share);

/// One for each reference that holds any k-mer of the sketch, in no particular order.
[[nodiscard]] std::vector<Likeness> compare(std::span<const SketchIndex> indexes, const Sketch& sketch);

/// The rules of find_relative.
[[nodiscard]] std::optional<Relative> choose_relative(std::span<const Likeness> likenesses, bool complete);

/// The references that hold at least `least_share` of a contig's k-mers, in the order of the indexes. A
/// contig under 1 kb may have no k-mer in the sketch of a large plasmid.
[[nodiscard]] std::vector<Likeness> find_containing(std::span<const SketchIndex> indexes, SequenceView bases,
                                                    float least_share = 0.5F);
}  // namespace plasmob
