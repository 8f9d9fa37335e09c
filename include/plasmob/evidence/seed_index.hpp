#pragma once
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/evidence/translation.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
/// A seed is this many reduced letters, of three kinds or more: others would meet every simple repeat.
inline constexpr std::size_t seed_length = 7;

/// Nearly all seeds are met by chance, so the letters of a window around one must agree too.
struct SeedWindow {
    std::size_t length;
    /// How far before the seed it starts.
    std::size_t lead;
    /// The seed's own among them.
    std::size_t fewest_matches;
};
/// Either will do: the narrow one suits short frames and those with gaps, and the wide one distant relatives.
inline constexpr SeedWindow narrow_window{32, 12, 15};
inline constexpr SeedWindow wide_window{64, 28, 21};

struct SeededFrame {
    std::size_t codons;
    bool is_coding;
    /// Not so, but lies where no coding frame does, as a piece of a broken gene may.
    bool is_in_the_clear;
    /// Nothing else will show it to be a distant marker. A gene that is unknown gets the profile search, and
    /// one that is common has references.
    bool needs_care;
};

/// One in so many seeds of an open frame is looked up, from its first on; none for 0. A long gene has seeds
/// to spare.
constexpr std::size_t seed_step(SeededFrame frame) {
    if (frame.needs_care) return frame.codons < 150 ? 1 : frame.is_coding ? 2 : 4;
    if (!frame.is_coding) return frame.is_in_the_clear ? 2 : 0;
    return frame.codons < 100 ? 1 : frame.codons < 200 ? 2 : 4;
}

/// Where a seed starts in a translation and in the indexed residues.
struct SeedHit {
    std::uint32_t frame;
    std::uint32_t codon;
    std::uint32_t residue;

    friend auto operator<=>(const SeedHit&, const SeedHit&) = default;
};

/// Adds the index of the seeds of `proteins`, whose residues are numbered through, one after another.
void add_seed_index(ModelWriter& model, std::span<const std::string_view> proteins);

/// Where each seed lies in some proteins. Thread-safe.
class SeedIndex {
public:
    /// `residues` are the proteins, joined, in upper case. They and `file` must outlive the index. Throws
    /// UserError.
    SeedIndex(const ModelFile& file, std::string_view residues);

    /// The hits, in order, in the listed open frames of which the translation owns a part. `careful` are
    /// those that need care, or null for all. Reuses memory.
    void find(const Translation& translation, const FrameParts* careful, std::vector<SeedHit>& hits) const;

    /// What the vector code reads.
    struct Tables {
        /// A quick test of a seed's hash that stays in the cache; most seeds that pass are in the index.
        const std::uint32_t* filter;
        /// The high bits of a hash number a bucket of entries.
        const std::uint32_t* bucket_starts;
        /// A seed's residue in the low bits, and as much of the rest of its hash as fits above it.
        const std::uint32_t* entries;
        std::uint32_t residue_mask;
        std::string_view residues;
    };

private:
    std::string_view residues_;
    std::span<const std::uint32_t> filter_;
    std::span<const std::uint32_t> bucket_starts_;
    std::span<const std::uint32_t> entries_;
    std::uint32_t residue_mask_;
};
}  // namespace plasmob
