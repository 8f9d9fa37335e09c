#pragma once
#include <cstddef>
#include <optional>
#include <string_view>

#include "plasmob/io/record.hpp"

namespace plasmob {
/// What assemblers and annotators say of a sequence in its header, or in the name and tags of a GFA segment.
struct HeaderMarks {
    Topology topology = Topology::unknown;
    std::optional<float> depth;
    /// Depth times length: GFA's counts of k-mers, reads or fragments.
    std::optional<float> count;
    /// Canu's part to keep, and the length of the sequence that it was meant for.
    std::optional<Interval> trim;
    std::optional<std::size_t> length;

    /// Sets the topology, depth and stated turn of a record that has `bases` bases.
    void describe(Record& record, std::size_t bases) const;
};

/// `header` starts with the id. Of two topologies the last counts, as a tool that closes a circle appends its
/// mark; of two depths, the first.
[[nodiscard]] HeaderMarks read_header_marks(std::string_view header);
}  // namespace plasmob
