#include "plasmob/evidence/word_table.hpp"

#include <fmt/core.h>

#include <utility>

namespace plasmob {
namespace {
std::string word_recipe() {
    return fmt::format("{} letters, 1 in {} in genes, 1 in {} between them, 1 in {} anywhere", word_length,
                       gene_word_step, other_word_step, any_frame_word_step);
}

template <class Bucket>
std::span<const Bucket> buckets_of(const ModelFile& file) {
    const auto buckets = file.unchecked_array<Bucket>("buckets");
    file.require(!buckets.empty(), "no words");
    if (file.text("words") != word_recipe()) {
        file.fail(fmt::format("words of {}, not of {}", file.text("words"), word_recipe()));
    }
    return buckets;
}

/// Calls take(i, value) for each word. The table is far larger than the caches, so buckets are asked for well
/// before they are read.
template <class Bucket, class Take>
void find_values(const ModelFile& file, std::span<const Bucket> buckets, std::span<const ProteinWord> words,
                 Take take) {
    constexpr std::size_t lead = 32;
    const auto bucket_of = [&](std::size_t i) {
        return &buckets[Bucket::index_of(words[i].key, buckets.size())];
    };
    for (std::size_t i = 0; i < std::min(lead, words.size()); ++i) __builtin_prefetch(bucket_of(i));
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i + lead < words.size()) __builtin_prefetch(bucket_of(i + lead));
        file.check_element(bucket_of(i));
        take(i, bucket_of(i)->value_of(words[i].key));
    }
}
}  // namespace

void describe_words(ModelWriter& model) {
    model.set("words", word_recipe());
}

WordTable::WordTable(ModelFile plasmids, std::optional<ModelFile> chromosomes)
    : plasmid_file_(std::move(plasmids)),
      chromosome_file_(std::move(chromosomes)),
      plasmids_(buckets_of<PlasmidBucket>(plasmid_file_)),
      palette_(plasmid_file_.array<WordProfile>("palette")) {
    plasmid_file_.require(!palette_.empty(), "no palette");
    std::ranges::copy(plasmid_file_.array<float>("groups", class_count), groups_.begin());
    if (chromosome_file_) chromosomes_ = buckets_of<ChromosomeBucket>(*chromosome_file_);
}

void WordTable::look_up(std::span<const ProteinWord> words, std::span<WordFacts> facts) const {
    find_values(plasmid_file_, plasmids_, words, [&](std::size_t i, std::size_t value) {
        facts[i] = {palette_[std::min(value, palette_.size() - 1)]};
    });
    if (!chromosome_file_) return;
    find_values(*chromosome_file_, chromosomes_, words,
                [&](std::size_t i, unsigned value) { facts[i].chromosomes = value; });
}
}  // namespace plasmob
