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
inline constexpr SeedWindow narrow_window{32, 12, 14};
inline constexpr SeedWindow wide_window{64, 28, 19};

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
    /// `residues` are the proteins, joined, in upper case. `file` must outlive the index. Throws UserError.
    SeedIndex(const ModelFile& file, std::string_view residues);

    /// The hits, in order, in the listed open frames of which the translation owns a part. Reuses memory.
    void find(const Translation& translation, std::vector<SeedHit>& hits) const;

    /// What the vector code reads.
    struct Tables {
        /// A quick test of a seed's hash that stays in the cache; most seeds that pass are in the index.
        const std::uint32_t* filter;
        /// The high bits of a hash number a bucket of entries.
        const std::uint32_t* bucket_starts;
        /// A seed's residue in the low bits, and as much of the rest of its hash as fits above it.
        const std::uint32_t* entries;
        std::uint32_t residue_mask;
        /// The residues in reduced letters, with a window's length to spare on either side.
        const std::uint8_t* letters;
    };

private:
    std::vector<std::uint8_t> letters_;
    std::span<const std::uint32_t> filter_;
    std::span<const std::uint32_t> bucket_starts_;
    std::span<const std::uint32_t> entries_;
    std::uint32_t residue_mask_;
};
}  // namespace plasmob
