#include "plasmob/evidence/marker_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/evidence/alignment.hpp"

namespace plasmob {
namespace {
/// A seed of one or two different letters would meet every simple repeat.
bool is_telling(const std::uint8_t* letters) {
    unsigned seen = 0;
    for (unsigned i = 0; i < MarkerIndex::seed_length; ++i) seen |= 1U << letters[i];
    return seen >> unknown_letter == 0 && std::popcount(seen) > 2;
}
}  // namespace

void add_marker_references(ModelWriter& model, std::span<const MarkerReference> references) {
    if (references.size() > UINT16_MAX) {
        throw UserError(
            fmt::format("{} distinct marker genes; the limit is {}", references.size(), UINT16_MAX));
    }
    std::vector<MarkerIndex::Reference> entries;
    std::vector<MarkerIndex::Seed> seeds;
    std::string residues;
    std::string names;
    for (const MarkerReference& reference : references) {
        const std::string protein = reference.protein.substr(0, longest_protein);
        std::vector<std::uint8_t> letters(protein.size() + 8, unknown_letter);
        std::ranges::transform(protein, letters.begin(), reduced_letter);
        for (std::size_t place = 0; place < protein.size(); ++place) {
            if (!is_telling(&letters[place])) continue;
            seeds.push_back({MarkerIndex::hash_of(&letters[place]),
                             static_cast<std::uint16_t>(entries.size()), static_cast<std::uint16_t>(place)});
        }
        const auto size = [](const std::string& text) { return static_cast<std::uint32_t>(text.size()); };
        entries.push_back({size(residues), size(protein), size(names), size(reference.name),
                           static_cast<std::uint32_t>(reference.gene), reference.sole_group});
        residues += protein;
        names += reference.name;
    }

    std::ranges::stable_sort(seeds, {}, &MarkerIndex::Seed::hash);
    std::vector<std::uint64_t> filter(MarkerIndex::filter_words);
    std::vector<std::uint32_t> bucket_starts(MarkerIndex::buckets + 1);
    for (const auto& seed : seeds) {
        const std::uint32_t hash = seed.hash;
        filter[hash >> MarkerIndex::filter_shift] |= MarkerIndex::filter_bits(hash);
        ++bucket_starts[(hash >> MarkerIndex::bucket_shift) + 1];
    }
    std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());

    model.set("references", references.size());
    model.set("seed_length", MarkerIndex::seed_length);
    model.add("references", entries);
    model.add("residues", residues);
    model.add("names", names);
    model.add("filter", filter);
    model.add("bucket_starts", bucket_starts);
    model.add("seeds", seeds);
}

MarkerIndex::MarkerIndex(ModelFile file)
    : file_(std::move(file)),
      references_(file_.array<Reference>("references")),
      residues_(file_.array<char>("residues")),
      names_(file_.array<char>("names")),
      filter_(file_.array<std::uint64_t>("filter", filter_words)),
      bucket_starts_(file_.array<std::uint32_t>("bucket_starts", buckets + 1)),
      seeds_(file_.array<Seed>("seeds")) {
    std::ignore = file_.number("seed_length", seed_length, seed_length);
    const auto is_inside = [&](const Reference& entry) {
        return entry.gene < gene_count && entry.length > 0 && entry.length <= longest_protein &&
               std::size_t{entry.first_residue} + entry.length <= residues_.size() &&
               std::size_t{entry.first_name_letter} + entry.name_length <= names_.size();
    };
    file_.require(std::ranges::all_of(references_, is_inside), "a reference lies outside its array");
    file_.require(std::ranges::all_of(residues_, [](char letter) { return letter >= 'A' && letter <= 'Z'; }),
                  "a reference is no protein");
    file_.require(std::ranges::is_sorted(bucket_starts_) && bucket_starts_.back() == seeds_.size() &&
                      std::ranges::all_of(seeds_,
                                          [&](const Seed& seed) {
                                              return seed.reference < references_.size() &&
                                                     seed.place < references_[seed.reference].length;
                                          }),
                  "a seed lies outside its array");
}
}  // namespace plasmob
