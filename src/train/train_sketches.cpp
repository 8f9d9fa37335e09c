#include "plasmob/train/train_sketches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "plasmob/base/error.hpp"

namespace plasmob {
void SketchCollection::add(std::string_view name, std::string_view lineage, const Sketch& sketch) {
    for (const SketchKmer kmer : sketch.kmers)
        postings_.push_back(std::uint64_t{kmer.key} << 32 | names_.size());
    names_.emplace_back(name);
    lineages_.emplace_back(lineage);
    sizes_.push_back({static_cast<std::uint32_t>(sketch.kmers.size()), sketch.ceiling});
}

void SketchCollection::add(const SketchIndex& index) {
    index.for_each_posting([&](std::uint64_t key, std::size_t reference) {
        postings_.push_back(key << 32 | (names_.size() + reference));
    });
    for (std::size_t reference = 0; reference < index.references(); ++reference) {
        names_.emplace_back(index.name_of(reference));
        lineages_.emplace_back(index.lineage_of(reference));
        sizes_.push_back(index.size_of(reference));
    }
}

void SketchCollection::complete_lineages(std::span<const SketchIndex> others) {
    std::map<std::string_view, std::string_view> lineage_of_taxon;
    const auto learn = [&](std::string_view lineage) {
        for (auto cut = lineage.rfind(';'); cut != std::string_view::npos; cut = lineage.rfind(';')) {
            lineage_of_taxon.try_emplace(lineage.substr(cut + 1), lineage);
            lineage = lineage.substr(0, cut);
        }
    };
    for (const SketchIndex& index : others) {
        for (std::size_t reference = 0; reference < index.references(); ++reference)
            learn(index.lineage_of(reference));
    }
    for (const std::string& lineage : lineages_) learn(lineage);
    // Only a single name is found, and the map holds no view of one.
    for (std::string& lineage : lineages_) {
        const auto found = lineage_of_taxon.find(lineage);
        if (found != lineage_of_taxon.end()) lineage = found->second;
    }
}

ModelWriter SketchCollection::model(std::string_view kind) {
    std::string text;
    std::map<std::string_view, std::uint32_t> places;
    const auto place_of = [&](std::string_view part) {
        const auto [place, is_new] = places.try_emplace(part, text.size());
        if (is_new) text += part;
        return place->second;
    };
    std::vector<SketchIndex::Label> labels;
    labels.reserve(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) {
        labels.push_back({place_of(names_[i]), static_cast<std::uint32_t>(names_[i].size()),
                          place_of(lineages_[i]), static_cast<std::uint32_t>(lineages_[i].size())});
    }

    constexpr std::size_t fullest_bucket = 32;
    const unsigned bits = std::bit_width(std::max(postings_.size() / fullest_bucket, names_.size()) | 1);
    if (bits > SketchIndex::most_bucket_bits || std::max(postings_.size(), text.size()) > UINT32_MAX)
        throw UserError(fmt::format("{} plasmids are too many for one index of sketches", names_.size()));
    std::ranges::sort(postings_);
    std::vector<std::uint32_t> starts((std::size_t{1} << bits) + 1);
    std::vector<std::uint32_t> postings;
    postings.reserve(postings_.size());
    for (const std::uint64_t posting : postings_) {
        ++starts[(posting >> (64 - bits)) + 1];
        postings.push_back(static_cast<std::uint32_t>(posting >> 32 << bits | posting));
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    ModelWriter model(kind);
    describe_sketches(model);
    model.set("plasmids", std::to_string(names_.size()));
    model.set("bucket_bits", bits);
    model.add("sizes", sizes_);
    model.add("labels", labels);
    model.add("text", text);
    model.add("starts", starts);
    model.add("postings", postings);
    return model;
}

Sketch reference_sketch(SequenceView bases) {
    return sketch_of(bases, true, whole_ceiling(bases.size()));
}

ModelWriter train_sketches(const LabelledSet& set, ThreadPool& pool) {
    std::vector<const LabelledSequence*> plasmids;
    for (const LabelledSequence& sequence : set) {
        if (sequence.is_plasmid() && !sequence.integrated) plasmids.push_back(&sequence);
    }
    std::vector<Sketch> sketches(plasmids.size());
    pool.for_each(plasmids.size(),
                  [&](std::size_t i) { sketches[i] = reference_sketch(plasmids[i]->bases); });
    SketchCollection collection;
    for (std::size_t i = 0; i < plasmids.size(); ++i)
        collection.add(plasmids[i]->id, plasmids[i]->lineage, sketches[i]);
    collection.complete_lineages();
    return collection.model("sketches");
}
}  // namespace plasmob
