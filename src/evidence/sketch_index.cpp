#include "plasmob/evidence/sketch_index.hpp"

#include <fmt/core.h>

#include <utility>

#include "plasmob/base/scratch.hpp"

namespace plasmob {
namespace {
std::string sketch_recipe() {
    return fmt::format("{}-mers, at least {} in {}", sketch_k, lowest_ceiling, rank_count);
}
}  // namespace

void describe_sketches(ModelWriter& model) {
    model.set("sketches", sketch_recipe());
}

SketchIndex::SketchIndex(ModelFile file)
    : file_(std::move(file)),
      bucket_bits_(static_cast<unsigned>(file_.number("bucket_bits", 1, most_bucket_bits))),
      starts_(file_.unchecked_array<std::uint32_t>("starts", (std::size_t{1} << bucket_bits_) + 1)),
      postings_(file_.unchecked_array<std::uint32_t>("postings")),
      sizes_(file_.unchecked_array<Size>("sizes")),
      labels_(file_.unchecked_array<Label>("labels", sizes_.size())),
      text_(file_.unchecked_array<char>("text")) {
    if (file_.text("sketches") != sketch_recipe())
        file_.fail(fmt::format("sketches of {}, not of {}", file_.text("sketches"), sketch_recipe()));
}

SketchIndex::Size SketchIndex::size_of(std::size_t reference) const {
    file_.check_element(&sizes_[reference]);
    const Size size = sizes_[reference];
    file_.require(size.ceiling >= lowest_ceiling && size.ceiling < rank_count, "an impossible sketch");
    return size;
}

const SketchIndex::Label& SketchIndex::label_of(std::size_t reference) const {
    file_.check_element(&labels_[reference]);
    return labels_[reference];
}

std::string_view SketchIndex::name_of(std::size_t reference) const {
    const Label& label = label_of(reference);
    return text_at(label.name_begin, label.name_size);
}

std::string_view SketchIndex::lineage_of(std::size_t reference) const {
    const Label& label = label_of(reference);
    return text_at(label.lineage_begin, label.lineage_size);
}

std::string_view SketchIndex::text_at(std::size_t begin, std::size_t size) const {
    file_.require(begin + size <= text_.size(), "a name lies outside the text");
    const auto text = text_.subspan(begin, size);
    file_.check(std::as_bytes(text));
    return {text.data(), text.size()};
}

std::span<const std::uint32_t> SketchIndex::postings_of(std::size_t bucket) const {
    file_.check_element(&starts_[bucket]);
    file_.check_element(&starts_[bucket + 1]);
    const std::size_t begin = starts_[bucket];
    const std::size_t end = starts_[bucket + 1];
    file_.require(begin <= end && end <= postings_.size(), "a bucket lies outside the k-mers");
    return postings_.subspan(begin, end - begin);
}

void SketchIndex::find_matches(const Sketch& sketch, std::vector<Match>& matches) const {
    // The index is larger than the caches, so all buckets are asked for before any is read.
    thread_local std::vector<std::span<const std::uint32_t>> buckets;
    buckets.clear();
    const auto bucket_of = [&](SketchKmer kmer) { return kmer.key >> (32 - bucket_bits_); };
    for (const SketchKmer kmer : sketch.kmers) __builtin_prefetch(&starts_[bucket_of(kmer)]);
    for (const SketchKmer kmer : sketch.kmers) {
        const auto postings = buckets.emplace_back(postings_of(bucket_of(kmer)));
        __builtin_prefetch(postings.data());
        __builtin_prefetch(postings.data() + postings.size());
    }

    // A reference's place in `matches`. What an earlier call left here is told by the match that it leads to.
    thread_local std::vector<std::uint32_t> places_scratch;
    std::uint32_t* const places = room_in(places_scratch, references());
    matches.clear();
    for (std::size_t i = 0; i < sketch.kmers.size(); ++i) {
        file_.check(std::as_bytes(buckets[i]));
        const std::uint32_t least = sketch.kmers[i].key << bucket_bits_;
        std::uint32_t before = 0;
        for (const std::uint32_t posting : buckets[i]) before += posting < least ? 1 : 0;
        for (const std::uint32_t posting : buckets[i].subspan(before)) {
            if ((posting ^ least) >> bucket_bits_ != 0) break;
            const std::uint32_t reference = reference_in(posting);
            std::uint32_t& place = places[reference];
            if (place >= matches.size() || matches[place].reference != reference) {
                place = matches.size();
                matches.push_back({reference, 0});
            }
            ++matches[place].shared;
        }
    }
}
}  // namespace plasmob
