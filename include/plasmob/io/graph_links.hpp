#pragma once
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "plasmob/io/record.hpp"

namespace plasmob {
/// Leads from the end of one strand of a sequence to the start of one strand of another. The ids point into
/// the line that was read.
struct SegmentLink {
    std::string_view from;
    bool from_reverse = false;
    std::string_view to;
    bool to_reverse = false;
    /// In bases; nothing where the file does not say.
    std::optional<std::size_t> overlap = {};
};

/// Takes each link of a graph, perhaps before its sequences are read, and perhaps again from the other
/// strand.
using LinkSink = std::function<void(const SegmentLink&)>;

/// Where the ends of one sequence of an assembly graph lead.
struct GraphLinks {
    /// From its end to its own start.
    bool to_itself = false;
    /// To another sequence, or to its own other strand.
    bool elsewhere = false;
    /// Of the link to itself, in bases.
    std::optional<std::size_t> overlap;

    /// Sets the topology and the stated turn. A loop that hangs on the rest of the graph is a repeat within
    /// something longer, and so linear despite its terminal repeat.
    void describe(Record& record, SequenceView bases) const;
};
}  // namespace plasmob
