#pragma once
#include <cstddef>
#include <optional>

#include "plasmob/io/record.hpp"

namespace plasmob {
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
