#pragma once
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "plasmob/bin/names.hpp"
#include "plasmob/calls/packed_call.hpp"

namespace plasmob {
struct Contig : PackedCall {
    /// Numbers that Contigs turns into names.
    std::uint32_t id = 0;
    std::uint32_t sample = 0;
    std::uint32_t first_marker = 0;
    std::uint32_t marker_count = 0;
    std::uint32_t typing = 0;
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
    [[nodiscard]] std::span<const Marker> markers(const Contig& contig) const {
        return std::span(markers_).subspan(contig.first_marker, contig.marker_count);
    }
    [[nodiscard]] const Typing& typing(const Contig& contig) const { return typings_[contig.typing]; }

private:
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> between(std::uint64_t first_key,
                                                                  std::uint64_t last_key) const;

    std::deque<Contig> contigs_;
    std::vector<Marker> markers_;
    /// The first is for all the contigs that have none.
    std::deque<Typing> typings_{Typing()};
    NameIndex ids_;
    NameIndex samples_;
};
}  // namespace plasmob
