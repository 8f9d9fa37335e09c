#pragma once
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/evidence/sketch.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
/// The sketches of reference plasmids, memory-mapped, by k-mer. Thread-safe. Every member throws UserError on
/// meeting damage.
///
/// The top bits of a k-mer's key number its bucket. A posting holds the other bits, above the number of a
/// reference, so that a key is stored whole and indexes can be merged.
class SketchIndex {
public:
    struct Size {
        std::uint32_t kmers;
        std::uint32_t ceiling;
    };
    /// Places in the array `text`.
    struct Label {
        std::uint32_t name_begin;
        std::uint32_t name_size;
        std::uint32_t lineage_begin;
        std::uint32_t lineage_size;
    };
    /// How many k-mers of a sketch a reference holds.
    struct Match {
        std::uint32_t reference;
        std::uint32_t shared;
    };
    static constexpr unsigned most_bucket_bits = 28;

    explicit SketchIndex(ModelFile file);

    [[nodiscard]] std::size_t references() const { return sizes_.size(); }
    [[nodiscard]] Size size_of(std::size_t reference) const;
    [[nodiscard]] std::string_view name_of(std::size_t reference) const;
    /// Of its host, as lineage.hpp has it; empty if unknown.
    [[nodiscard]] std::string_view lineage_of(std::size_t reference) const;

    /// The references that hold any of the k-mers, in no particular order. Reuses memory.
    void find_matches(const Sketch& sketch, std::vector<Match>& matches) const;

    /// Calls visit(key, reference) for every posting.
    template <class Visit>
    void for_each_posting(Visit visit) const {
        for (std::uint32_t bucket = 0; bucket + 1 < starts_.size(); ++bucket) {
            const auto postings = postings_of(bucket);
            file_.check(std::as_bytes(postings));
            for (const std::uint32_t posting : postings)
                visit(bucket << (32 - bucket_bits_) | posting >> bucket_bits_, reference_in(posting));
        }
    }

private:
    /// They are yet to be checked.
    [[nodiscard]] std::span<const std::uint32_t> postings_of(std::size_t bucket) const;
    [[nodiscard]] std::uint32_t reference_in(std::uint32_t posting) const {
        const std::uint32_t reference = posting & ((1U << bucket_bits_) - 1);
        file_.require(reference < references(), "a k-mer of no plasmid");
        return reference;
    }
    [[nodiscard]] const Label& label_of(std::size_t reference) const;
    [[nodiscard]] std::string_view text_at(std::size_t begin, std::size_t size) const;

    ModelFile file_;
    unsigned bucket_bits_;
    std::span<const std::uint32_t> starts_;
    /// Sorted within each bucket.
    std::span<const std::uint32_t> postings_;
    std::span<const Size> sizes_;
    std::span<const Label> labels_;
    std::span<const char> text_;
};

/// Records how sketches were made, which a SketchIndex checks.
void describe_sketches(ModelWriter& model);
}  // namespace plasmob
