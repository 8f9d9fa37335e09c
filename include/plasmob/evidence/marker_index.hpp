#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plasmob/calls/genes.hpp"
#include "plasmob/evidence/seed_index.hpp"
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
    /// The mating-pair type of a VirB4, if known.
    std::string mpf = {};
};

/// Adds the references and the index of their seeds. Throws UserError when there are too many.
void add_marker_references(ModelWriter& model, std::span<const MarkerReference> references);

/// Marker references, and the index of their seeds. Thread-safe.
class MarkerIndex {
public:
    struct Reference {
        std::uint32_t first_residue;
        std::uint32_t length;
        std::uint32_t first_name_letter;
        std::uint32_t name_length;
        /// Its place in the file's list of genes.
        std::uint32_t gene;
        std::uint32_t sole_group;
    };

    /// Throws UserError.
    explicit MarkerIndex(ModelFile file);

    [[nodiscard]] const SeedIndex& seeds() const { return seeds_; }
    /// Asks for what extending a seed at this residue will read.
    void prefetch(std::uint32_t residue) const {
        __builtin_prefetch(&residues_[residue]);
        __builtin_prefetch(&reference_by_stretch_[residue / stretch]);
    }
    /// The number of the reference that holds a residue of the index.
    [[nodiscard]] std::uint32_t reference_at(std::uint32_t residue) const {
        std::uint32_t reference = reference_by_stretch_[residue / stretch];
        while (residue - references_[reference].first_residue >= references_[reference].length) ++reference;
        return reference;
    }

    [[nodiscard]] std::span<const Reference> references() const { return references_; }
    [[nodiscard]] std::string_view protein_of(const Reference& reference) const {
        return {residues_.data() + reference.first_residue, reference.length};
    }
    [[nodiscard]] std::string_view name_of(const Reference& reference) const {
        return {names_.data() + reference.first_name_letter, reference.name_length};
    }
    [[nodiscard]] Gene gene_of(const Reference& reference) const { return genes_[reference.gene]; }
    [[nodiscard]] std::string_view mpf_of(const Reference& reference) const {
        return mpf_.empty() ? "" : mpf_[&reference - references_.data()];
    }
    [[nodiscard]] std::size_t residue_count() const { return residues_.size(); }

private:
    static constexpr std::size_t stretch = 32;

    ModelFile file_;
    std::span<const Reference> references_;
    std::span<const char> residues_;
    std::span<const char> names_;
    std::vector<Gene> genes_;
    /// One for each reference, or none.
    std::vector<std::string_view> mpf_;
    SeedIndex seeds_;
    /// The reference that holds the first of each stretch of residues.
    std::vector<std::uint32_t> reference_by_stretch_;
};
}  // namespace plasmob
