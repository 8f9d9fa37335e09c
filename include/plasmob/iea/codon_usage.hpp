#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "plasmob/genes/genetic_code.hpp"

namespace plasmob {
/// The amino acids that have several codons under code 11, and stop.
inline constexpr std::string_view synonym_families = "ACDEFGHIKLNPQRSTVY*";
inline constexpr std::size_t synonym_family_count = synonym_families.size();

/// The amino acid's letter, or `stop`.
constexpr std::string_view synonym_family_name(std::size_t family) {
    return synonym_families[family] == '*' ? "stop" : synonym_families.substr(family, 1);
}

/// The information entropy of amino acids: -sum(p log p) / log n over the shares p of n synonymous codons.
struct CodonEntropy {
    /// From 0 to 1, in the order of synonym_families; NaN for a family that was not seen.
    std::array<double, synonym_family_count> values{};
    /// Of the families that were seen.
    double mean = 0;
    /// The codons behind each value.
    std::array<std::uint64_t, synonym_family_count> counts{};
};

/// The codons of a set of genes, each read under its own genetic code.
class CodonUsage {
public:
    /// Counts the whole codons of `bases`, or of its reverse complement, from the first base on. Codons with
    /// an unknown base are left out.
    void add_gene(SequenceView bases, const GeneticCode& code, bool reverse = false);
    CodonUsage& operator+=(const CodonUsage& other);

    [[nodiscard]] std::span<const std::uint64_t> counts() const { return {counts_.data(), codon_count}; }
    [[nodiscard]] std::uint64_t codons() const { return triplets_ - counts_[unknown_codon]; }
    [[nodiscard]] std::uint64_t genes() const;
    /// Those with a stop before their last codon: a sign of the wrong frame or code.
    [[nodiscard]] std::uint64_t interrupted_genes() const { return interrupted_genes_; }

    /// An amino acid's synonyms are the codons that mean it under any code that was used.
    [[nodiscard]] CodonEntropy entropy() const;

private:
    [[nodiscard]] std::uint64_t stops(const GeneticCode& code) const;
    [[nodiscard]] bool ever_means(Codon codon, char amino_acid) const;
    template <class XLogX>
    [[nodiscard]] CodonEntropy entropy_by(const XLogX& x_log_x) const;

    std::array<std::uint64_t, codon_count + 1> counts_{};
    std::array<std::uint64_t, genetic_codes.size()> genes_by_code_{};
    /// How much of the count of each code's reassigned codon comes from genes under that code.
    std::array<std::uint64_t, genetic_codes.size()> reassigned_by_code_{};
    /// The sum of counts_.
    std::uint64_t triplets_ = 0;
    std::uint64_t interrupted_genes_ = 0;
};
}  // namespace plasmob
