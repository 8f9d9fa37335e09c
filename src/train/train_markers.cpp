#include "plasmob/train/train_markers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/scoring/survey.hpp"
#include "plasmob/train/build_profile.hpp"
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
            if (reference.mpf.empty()) reference.mpf = protein.mpf;
        } else {
            for (const auto peptide : peptides) holders_of[peptide].push_back(references.size());
            references.push_back(protein);
        }
    }
    return references;
}

using IsTaken = std::function<bool(std::uint32_t group)>;

std::vector<MarkerReference> proteins_of(const LabelledSet& set, const IsTaken& is_taken) {
    std::vector<MarkerReference> proteins;
    for (const LabelledSequence& sequence : set) {
        if (!is_taken(sequence.group)) continue;
        for (const LabelledGene& gene : sequence.genes) {
            const auto name = fmt::format("{}:{}-{}", sequence.id, gene.place.begin + 1, gene.place.end);
            proteins.push_back({gene.gene, name, protein_of(sequence, gene), sequence.group, gene.mpf});
        }
    }
    return proteins;
}

/// Drops the relaxases that stand for one group, and are found in several that have none. They are proteins
/// of another kind that got the label by a hair, as integrases can get MOBM's, and would mislead a profile
/// too.
void drop_misleading(std::vector<MarkerReference>& references, const LabelledSet& set,
                     const IsTaken& is_taken, ThreadPool& pool) {
    constexpr std::size_t several = 3;
    ModelWriter model("markers");
    add_marker_references(model, references);
    const MarkerIndex index((ModelFile(model)));
    std::map<std::string, std::set<std::uint32_t>> finders;
    std::mutex adding;
    pool.for_each(set.size(), [&](std::size_t i) {
        if (set[i].mob_class() != non_mob || !is_taken(set[i].group)) return;
        const auto hits = observe({.markers = &index}, {set[i].bases}, pool).markers.hits;
        const std::lock_guard lock(adding);
        for (const MarkerHit& hit : hits) {
            // The ones that are close to the reference are its like, and merely lack the label.
            if (is_relaxase(hit.marker.gene) && hit.marker.sure() && hit.identity() < 0.35F)
                finders[std::string(hit.target.name)].insert(set[i].group);
        }
    });
    std::erase_if(references, [&](const MarkerReference& reference) {
        const bool misleads = reference.sole_group != no_group && finders[reference.name].size() >= several;
        if (misleads)
            log::detail(fmt::format("{} is left out as no {}", reference.name, name_of(reference.gene)));
        return misleads;
    });
}

ModelWriter markers_of(const LabelledSet& set, const IsTaken& is_taken, ThreadPool& pool) {
    ModelWriter model("markers");
    auto references = cluster(proteins_of(set, is_taken));
    if (references.empty()) return model;
    drop_misleading(references, set, is_taken, pool);
    add_marker_references(model, references);
    add_marker_profiles(model, build_profiles(references));
    log::detail(fmt::format("{} marker references", references.size()));
    return model;
}
}  // namespace

void require_genes(const LabelledSet& set) {
    if (std::ranges::all_of(set, [](const LabelledSequence& one) { return one.genes.empty(); }))
        throw UserError("no marker gene lies in a labelled sequence; name a table of them with --genes");
}

ModelWriter train_markers(const LabelledSet& set, ThreadPool& pool) {
    require_genes(set);
    return markers_of(set, [](std::uint32_t /*group*/) { return true; }, pool);
}

MarkerProfiles profiles_without_fold(const LabelledSet& set, std::span<const unsigned> fold_of_group,
                                     unsigned fold, ThreadPool& pool) {
    const auto is_taken = [&](std::uint32_t group) { return fold_of_group[group] != fold; };
    return MarkerProfiles(ModelFile(markers_of(set, is_taken, pool)));
}
}  // namespace plasmob
