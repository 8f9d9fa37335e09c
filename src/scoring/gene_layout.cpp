#include "plasmob/scoring/gene_layout.hpp"

#include <algorithm>

#include "plasmob/base/array_sum.hpp"

namespace plasmob {
namespace {
template <std::size_t N>
void tally(std::array<float, N>& bins, const std::array<std::ptrdiff_t, N - 1>& limits, std::ptrdiff_t value,
           std::size_t amount = 1) {
    bins[std::ranges::upper_bound(limits, value) - limits.begin()] += static_cast<float>(amount);
}

/// A gene as it is read: place 0 is its first base, and those before it are upstream.
struct ReadGene {
    SequenceView bases;
    FoundGene gene;

    [[nodiscard]] Base operator[](std::ptrdiff_t place) const {
        return gene.reverse ? complement(bases[gene.span.end - 1 - place]) : bases[gene.span.begin + place];
    }
    [[nodiscard]] std::size_t upstream() const {
        return gene.reverse ? bases.size() - gene.span.end : gene.span.begin;
    }
};

constexpr std::ptrdiff_t binding_site_reach = 16;

/// The most bases of AGGAGG that lie at a Shine-Dalgarno sequence's distance.
unsigned binding_site_matches(const ReadGene& gene) {
    constexpr std::string_view site = "AGGAGG";
    unsigned most = 0;
    for (std::ptrdiff_t first = -binding_site_reach; first <= -10; ++first) {
        unsigned matches = 0;
        for (std::ptrdiff_t i = 0; i < std::ssize(site); ++i)
            matches += gene[first + i] == encode_base(site[i]) ? 1 : 0;
        most = std::max(most, matches);
    }
    return most;
}
}  // namespace

GeneLayout::GeneLayout(const Translation& translation) {
    const std::vector<FoundGene> genes = translation.genes();
    for (std::size_t i = 0; i < genes.size(); ++i) {
        const Interval span = genes[i].span;
        if (!translation.own_bases().contains(span.begin + span.length() / 2)) continue;
        const ReadGene gene{translation.bases(), genes[i]};
        const std::size_t length = span.length();
        const auto own_codons = translation[(genes[i].reverse ? 3 : 0) + gene.upstream() % 3].subspan(
            gene.upstream() / 3, length / 3);
        const std::uint32_t unknown_before = codons[unknown_codon];
        for (const Codon codon : own_codons) ++codons[codon];
        // A gap holds no stop, but is no sign of a gene.
        const std::size_t known = length - 3 * (codons[unknown_codon] - unknown_before);
        tally(bases_by_length, {150, 250, 400, 700, 1200, 2200}, known, known);
        bases_by_strand[genes[i].reverse ? 1 : 0] += static_cast<float>(known);
        if (gene.upstream() >= binding_site_reach) {
            const Codon start = own_codons[0];
            ++starts[start == codon_of("ATG") ? 0 : start == codon_of("GTG") ? 1 : 2];
            ++starts[std::clamp(binding_site_matches(gene), 3U, 5U)];
        }
        if (i == 0) continue;
        const auto gap = static_cast<std::ptrdiff_t>(genes[i].span.begin - genes[i - 1].span.end);
        if (genes[i].reverse == genes[i - 1].reverse) {
            tally(gaps_in_line, {-4, 0, 10, 35, 100, 250}, gap);
        } else {
            tally(gaps_at_turns, {30, 150, 400}, gap);
        }
    }
}

void GeneLayout::merge(const GeneLayout& other) {
    add_to(bases_by_length, other.bases_by_length);
    add_to(gaps_in_line, other.gaps_in_line);
    add_to(gaps_at_turns, other.gaps_at_turns);
    add_to(starts, other.starts);
    add_to(bases_by_strand, other.bases_by_strand);
    add_to(codons, other.codons);
}
}  // namespace plasmob
