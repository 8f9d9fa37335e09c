#include "plasmob/evidence/marker_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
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
    std::string mpf;
    for (const MarkerReference& reference : references) {
        const auto protein =
            proteins.emplace_back(std::string_view(reference.protein).substr(0, longest_protein));
        const auto size = [](std::string_view text) { return static_cast<std::uint32_t>(text.size()); };
        entries.push_back({size(residues), size(protein), size(names), size(reference.name),
                           static_cast<std::uint32_t>(reference.gene), reference.sole_group});
        residues += protein;
        names += reference.name;
        mpf += reference.mpf + ',';
    }

    model.set("genes", joined(gene_names, " "));
    model.set("references", references.size());
    model.add("references", entries);
    model.add("residues", residues);
    model.add("names", names);
    model.add("mpf", mpf);
    add_seed_index(model, proteins);
}

MarkerIndex::MarkerIndex(ModelFile file)
    : file_(std::move(file)),
      references_(file_.array<Reference>("references")),
      residues_(file_.array<char>("residues")),
      names_(file_.array<char>("names")),
      seeds_(file_, {residues_.data(), residues_.size()}) {
    // The files of 0.1.0 name neither genes nor types.
    const bool listed = file_.settings().contains("genes");
    for (const auto name :
         split(listed ? file_.text("genes") : "MOBB MOBC MOBF MOBH MOBL MOBM MOBP MOBQ MOBT MOBV T4CP VirB4",
               ' ')) {
        const auto gene = parse_gene(name);
        if (!gene)
            file_.fail(fmt::format("it has the gene {}, which only a newer plasmob may know", excerpt(name)));
        genes_.push_back(*gene);
    }
    if (listed) {
        const auto types = file_.array<char>("mpf");
        mpf_ = split({types.data(), types.size()}, ',');
        file_.require(mpf_.size() == references_.size() + 1, "the references and their types do not tally");
    }
    std::size_t residues = 0;
    for (const Reference& entry : references_) {
        file_.require(entry.gene < genes_.size() && entry.first_residue == residues && entry.length > 0 &&
                          entry.length <= longest_protein &&
                          std::size_t{entry.first_name_letter} + entry.name_length <= names_.size(),
                      "a reference lies outside its array");
        residues += entry.length;
        reference_by_stretch_.resize((residues + stretch - 1) / stretch, &entry - references_.data());
    }
    file_.require(residues == residues_.size(), "the references and their residues do not tally");
    std::uint8_t last_letter = 0;
    for (const char letter : residues_) last_letter = std::max<std::uint8_t>(last_letter, letter - 'A');
    file_.require(last_letter <= 'Z' - 'A', "a reference is no protein");
}
}  // namespace plasmob
