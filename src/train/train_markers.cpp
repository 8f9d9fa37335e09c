#include "plasmob/train/train_markers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/scoring/observations.hpp"
#include "plasmob/train/gene_table.hpp"

namespace plasmob {
namespace {
constexpr std::size_t peptide_length = 5;

/// The share of a protein's peptides that a reference must hold to stand for it: about 93% identity for
/// relaxases, whose variety the search needs, and 80% for the long and well-conserved T4CP and VirB4.
double least_share(Gene gene) {
    return is_relaxase(gene) ? 0.7 : 0.33;
}

std::vector<std::string_view> peptides_of(std::string_view protein) {
    std::vector<std::string_view> peptides;
    for (std::size_t i = 0; i + peptide_length <= protein.size(); ++i)
        peptides.push_back(protein.substr(i, peptide_length));
    std::ranges::sort(peptides);
    peptides.erase(std::unique(peptides.begin(), peptides.end()), peptides.end());
    return peptides;
}

/// Longest first, each protein joins the reference that holds most of its peptides, or becomes one.
std::vector<MarkerReference> cluster(std::vector<MarkerReference> proteins) {
    std::ranges::stable_sort(proteins, std::greater{},
                             [](const MarkerReference& one) { return one.protein.size(); });
    std::vector<MarkerReference> references;
    std::array<std::unordered_map<std::string_view, std::vector<std::uint32_t>>, gene_count> holders;
    for (const MarkerReference& protein : proteins) {
        const auto peptides = peptides_of(protein.protein);
        auto& holders_of = holders[index_of(protein.gene)];
        std::vector<std::size_t> shared(references.size());
        for (const auto peptide : peptides) {
            const auto found = holders_of.find(peptide);
            if (found == holders_of.end()) continue;
            for (const std::uint32_t reference : found->second) ++shared[reference];
        }
        const auto best = std::ranges::max_element(shared);
        if (best != shared.end() && *best > least_share(protein.gene) * peptides.size()) {
            MarkerReference& reference = references[best - shared.begin()];
            if (reference.sole_group != protein.sole_group) reference.sole_group = no_group;
        } else {
            for (const auto peptide : peptides) holders_of[peptide].push_back(references.size());
            references.push_back(protein);
        }
    }
    return references;
}
}  // namespace

ModelWriter train_markers(const LabelledSet& set) {
    std::vector<MarkerReference> proteins;
    for (const LabelledSequence& sequence : set) {
        for (const LabelledGene& gene : sequence.genes) {
            const auto name = fmt::format("{}:{}-{}", sequence.id, gene.place.begin + 1, gene.place.end);
            proteins.push_back({gene.gene, name, protein_of(sequence, gene), sequence.group});
        }
    }
    if (proteins.empty())
        throw UserError("no marker gene lies in a labelled sequence; name a table of them with --genes");
    const auto references = cluster(proteins);
    log::info(fmt::format("markers: {} references for {} genes", references.size(), proteins.size()));
    ModelWriter model("markers");
    add_marker_references(model, references);
    return model;
}

void check_markers(const LabelledSet& set, const MarkerIndex& index, ThreadPool& pool) {
    std::atomic<std::size_t> labelled = 0;
    std::atomic<std::size_t> found = 0;
    std::atomic<std::size_t> without = 0;
    std::atomic<std::size_t> invented = 0;
    pool.for_each(set.size(), [&](std::size_t i) {
        const LabelledSequence& plasmid = set[i];
        if (plasmid.chromosome) return;
        std::bitset<family_count> families;
        std::string hits;
        for (const MarkerHit& hit :
             observe({.markers = &index, .left_out_group = plasmid.group}, plasmid.bases, true, pool)
                 .markers.hits) {
            if (!is_relaxase(hit.marker.gene)) continue;
            if (hit.marker.sure()) families.set(index_of(hit.marker.gene));
            hits += fmt::format(" {}:{:.2f} ({:.0f} bits, {})", name_of(hit.marker.gene),
                                hit.marker.confidence, hit.bits, hit.reference);
        }
        labelled += plasmid.families.count();
        found += (plasmid.families & families).count();
        without += plasmid.families.none() ? 1 : 0;
        invented += plasmid.families.none() && families.any() ? 1 : 0;
        if (families != plasmid.families)
            log::detail(fmt::format("{} is labelled {}; found:{}", plasmid.id, plasmid.label(), hits));
    });
    log::info(fmt::format(
        "markers, own group left out: {} of {} families found; a relaxase in {} of {} non-mob plasmids",
        found.load(), labelled.load(), invented.load(), without.load()));
}
}  // namespace plasmob
