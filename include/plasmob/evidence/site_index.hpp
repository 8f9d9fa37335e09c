#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/model/model_file.hpp"
#include "plasmob/seq/bases.hpp"

namespace plasmob {
enum class SiteKind : std::uint8_t { replicon, orit };

inline constexpr std::string_view site_model_kind = "sites";
inline constexpr std::size_t shortest_probe = 30;
inline constexpr std::size_t longest_probe = 20'000;

struct SiteProbe {
    SiteKind kind = SiteKind::replicon;
    /// Of the replicon, or of the oriT's relaxase family. Without commas.
    std::string name;
    /// Tells the probes of one name apart.
    std::string id;
    Sequence bases;
};

/// Indexes probes of shortest_probe to longest_probe bases. Throws UserError if they are too many.
void add_site_probes(ModelWriter& model, std::span<const SiteProbe> probes);

/// Rules out most seeds that no probe has, with one load from a table that fits a core's own cache.
struct SiteSeedFilter {
    static constexpr int cell_shift = 10;
    static constexpr int second_bit_shift = 5;

    /// As many as a power of two.
    std::span<const std::uint32_t> cells;

    [[nodiscard]] std::size_t cell_of(std::uint32_t hash) const {
        return hash >> cell_shift & (cells.size() - 1);
    }
    /// Those that a seed sets in its cell.
    static std::uint32_t bits_of(std::uint32_t hash) {
        return 1U << (hash & 31) | 1U << (hash >> second_bit_shift & 31);
    }
};

/// The hashed words of replicon and oriT probes, and their places. Thread-safe. Every member throws UserError
/// for a damaged file, of which the large parts are checked as they are used.
class SiteIndex {
public:
    struct Probe {
        SiteKind kind = SiteKind::replicon;
        std::string_view name;
        std::string_view id;
        /// Among the bases of all probes, laid end to end.
        std::uint32_t first_place = 0;
        std::uint32_t length = 0;
    };

    /// Where a seed starts among the bases of all probes.
    struct Posting {
        std::uint32_t place : 22;
        std::uint32_t flipped : 1;
        /// More bits of the hash than chose the bucket.
        std::uint32_t tag : 9;
    };

    explicit SiteIndex(ModelFile file);

    [[nodiscard]] const ModelFile& file() const { return file_; }
    [[nodiscard]] std::span<const Probe> probes() const { return probes_; }
    [[nodiscard]] SiteSeedFilter filter() const { return filter_; }
    /// The hash of each short word of a probe, in order.
    [[nodiscard]] std::span<const std::uint8_t> words_of(const Probe& probe) const;

    /// Calls visit(number of the probe, place in it, flipped) for each seed with this hash, and seldom for
    /// another.
    template <class Visit>
    void for_each_posting(std::uint32_t hash, Visit&& visit) const {
        for (const Posting posting : bucket(hash)) {
            if (posting.tag != tag_of(hash)) continue;
            const std::size_t probe = probe_at(posting.place);
            visit(probe, posting.place - probes_[probe].first_place, posting.flipped != 0);
        }
    }

    static std::uint32_t tag_of(std::uint32_t hash) { return hash * 0x85ebca6b >> 23; }

private:
    static constexpr std::size_t stretch = 128;

    /// There is one for each cell of the filter.
    [[nodiscard]] std::span<const Posting> bucket(std::uint32_t hash) const;
    [[nodiscard]] std::size_t probe_at(std::size_t place) const {
        if (place >= words_.size()) file_.fail("a seed lies outside the probes");
        std::size_t probe = probe_by_stretch_[place / stretch];
        while (place >= probes_[probe].first_place + probes_[probe].length) ++probe;
        return probe;
    }

    ModelFile file_;
    SiteSeedFilter filter_;
    std::span<const std::uint32_t> bucket_starts_;
    std::span<const Posting> postings_;
    std::span<const std::uint8_t> words_;
    std::vector<Probe> probes_;
    std::vector<std::uint32_t> probe_by_stretch_;
};
}  // namespace plasmob
