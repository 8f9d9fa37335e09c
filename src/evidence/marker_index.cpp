#include "plasmob/evidence/marker_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/evidence/alignment.hpp"

namespace plasmob {
void add_marker_references(ModelWriter& model, std::span<const MarkerReference> references) {
    if (references.size() > UINT16_MAX) {
        throw UserError(
            fmt::format("{} distinct marker genes; the limit is {}", references.size(), UINT16_MAX));
    }
    std::vector<MarkerIndex::Reference> entries;
    std::vector<std::string_view> proteins;
    std::string residues;
    std::string names;
    for (const MarkerReference& reference : references) {
        const auto protein =
            proteins.emplace_back(std::string_view(reference.protein).substr(0, longest_protein));
        const auto size = [](std::string_view text) { return static_cast<std::uint32_t>(text.size()); };
        entries.push_back({size(residues), size(protein), size(names), size(reference.name),
                           static_cast<std::uint32_t>(reference.gene), reference.sole_group});
        residues += protein;
        names += reference.name;
    }

    model.set("references", references.size());
    model.add("references", entries);
    model.add("residues", residues);
    model.add("names", names);
    add_seed_index(model, proteins);
}

MarkerIndex::MarkerIndex(ModelFile file)
    : file_(std::move(file)),
      references_(file_.array<Reference>("references")),
      residues_(file_.array<char>("residues")),
      names_(file_.array<char>("names")),
      seeds_(file_, {residues_.data(), residues_.size()}) {
    std::size_t residues = 0;
    for (const Reference& entry : references_) {
        file_.require(entry.gene < gene_count && entry.first_residue == residues && entry.length > 0 &&
                          entry.length <= longest_protein &&
                          std::size_t{entry.first_name_letter} + entry.name_length <= names_.size(),
                      "a reference lies outside its array");
        residues += entry.length;
        reference_by_stretch_.resize((residues + stretch - 1) / stretch, &entry - references_.data());
    }
    file_.require(residues == residues_.size(), "the references and their residues do not tally");
    file_.require(std::ranges::all_of(residues_, [](char letter) { return letter >= 'A' && letter <= 'Z'; }),
                  "a reference is no protein");
}
}  // namespace plasmob
