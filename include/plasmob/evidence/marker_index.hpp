#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/evidence/translation.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
inline constexpr std::uint32_t no_group = UINT32_MAX;

/// The domain of a marker gene, as a protein.
struct MarkerReference {
    Gene gene = Gene::mobb;
    std::string name;
    std::string protein;
    /// The one training group that it stands for, or no_group if there are several.
    std::uint32_t sole_group = no_group;
};

/// Adds the references and the index of their seeds. Throws UserError when there are too many.
void add_marker_references(ModelWriter& model, std::span<const MarkerReference> references);

/// Marker references, and where each seed of seed_length reduced letters lies in them. Thread-safe.
class MarkerIndex {
public:
    static constexpr unsigned seed_length = 7;

    struct Reference {
        std::uint32_t first_residue;
        std::uint32_t length;
        std::uint32_t first_name_letter;
        std::uint32_t name_length;
        std::uint32_t gene;
        std::uint32_t sole_group;
    };
    struct Seed {
        std::uint32_t hash;
        std::uint16_t reference;
        /// Of its first letter.
        std::uint16_t place;
    };

    /// Throws UserError.
    explicit MarkerIndex(ModelFile file);

    /// Of the seed that starts at `letters`, of which there must be eight.
    static std::uint32_t hash_of(const std::uint8_t* letters) {
        return (eight_letters(letters) << 8 * (8 - seed_length) >> 8 * (8 - seed_length)) *
                   0x9e3779b97f4a7c15 >>
               32;
    }

    /// A quick test in a table that stays in the cache; most seeds that pass are in the index.
    [[nodiscard]] bool may_hold(std::uint32_t hash) const {
        const std::uint64_t bits = filter_bits(hash);
        return (filter_[hash >> filter_shift] & bits) == bits;
    }
    /// Among others, all the seeds with this hash.
    [[nodiscard]] std::span<const Seed> bucket_of(std::uint32_t hash) const {
        const std::uint32_t bucket = hash >> bucket_shift;
        return slice(seeds_, {bucket_starts_[bucket], bucket_starts_[bucket + 1]});
    }

    [[nodiscard]] std::span<const Reference> references() const { return references_; }
    [[nodiscard]] std::string_view protein_of(const Reference& reference) const {
        return {residues_.data() + reference.first_residue, reference.length};
    }
    [[nodiscard]] std::string_view name_of(const Reference& reference) const {
        return {names_.data() + reference.first_name_letter, reference.name_length};
    }
    [[nodiscard]] std::size_t residue_count() const { return residues_.size(); }

private:
    friend void add_marker_references(ModelWriter& model, std::span<const MarkerReference> references);
    static constexpr unsigned filter_shift = 17;
    static constexpr unsigned bucket_shift = 15;
    static constexpr std::size_t filter_words = std::size_t{1} << (32 - filter_shift);
    static constexpr std::size_t buckets = std::size_t{1} << (32 - bucket_shift);
    static constexpr std::uint64_t filter_bits(std::uint32_t hash) {
        return std::uint64_t{1} << (hash >> 11 & 63) | std::uint64_t{1} << (hash >> 5 & 63);
    }

    ModelFile file_;
    std::span<const Reference> references_;
    std::span<const char> residues_;
    std::span<const char> names_;
    std::span<const std::uint64_t> filter_;
    std::span<const std::uint32_t> bucket_starts_;
    std::span<const Seed> seeds_;
};
}  // namespace plasmob
