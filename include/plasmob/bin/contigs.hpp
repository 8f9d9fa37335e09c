#pragma once
#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "plasmob/bin/names.hpp"
#include "plasmob/calls/call.hpp"

namespace plasmob {
/// A number from 0 to 1 as a table prints it, in units of its last decimal. Sums of these are exact, so a bin
/// depends neither on the order of its contigs nor on whether their calls came through a table.
using Steps = std::uint16_t;
inline constexpr Steps steps_in_one = 10'000;
inline constexpr Steps no_steps = UINT16_MAX;

/// A contig's call, packed so that millions fit in memory.
struct Contig {
    std::uint64_t length = 0;
    /// Numbers that Contigs turns into names.
    std::uint32_t id = 0;
    std::uint32_t sample = 0;
    std::uint32_t note = 0;
    std::uint32_t first_marker = 0;
    std::uint32_t marker_count = 0;
    std::array<Steps, class_count> scores{};
    Steps known = no_steps;
    Steps chromosome_score = no_steps;
    std::uint8_t label = 0;
    Evidence evidence : 4 = Evidence::none;
    bool scored : 1 = false;
    bool chromosomal : 1 = false;
    /// The call was for a whole plasmid. A conjugative one cannot show it, and needs not.
    bool complete : 1 = false;
};

/// The calls for all the contigs of a run, found by id. Not thread-safe.
class Contigs {
public:
    void add(std::string_view id, std::string_view sample, const Call& call);
    /// Must come after the last add() and before any look-up.
    void finish();

    [[nodiscard]] std::uint32_t size() const { return contigs_.size(); }
    [[nodiscard]] const Contig& operator[](std::size_t index) const { return contigs_[index]; }
    /// The half-open range of the contigs with the id of that number, which are in the order of their
    /// samples.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> with_id(std::uint32_t id) const;
    /// The part of that range in one sample.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> with_id(std::uint32_t id,
                                                                  std::uint32_t sample) const;

    [[nodiscard]] const NameIndex& ids() const { return ids_; }
    [[nodiscard]] const NameIndex& samples() const { return samples_; }
    [[nodiscard]] std::string_view label(const Contig& contig) const { return labels_[contig.label]; }
    [[nodiscard]] std::string_view note(const Contig& contig) const { return notes_[contig.note]; }
    [[nodiscard]] std::span<const Marker> markers(const Contig& contig) const {
        return std::span(markers_).subspan(contig.first_marker, contig.marker_count);
    }

private:
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> between(std::uint64_t first_key,
                                                                  std::uint64_t last_key) const;

    std::deque<Contig> contigs_;
    std::vector<Marker> markers_;
    NameIndex ids_;
    NameIndex samples_;
    NameIndex labels_;
    NameIndex notes_;
};
}  // namespace plasmob
