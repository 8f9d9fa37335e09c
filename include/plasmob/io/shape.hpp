#pragma once
#include <cstddef>
#include <cstdint>

#include "plasmob/io/record.hpp"
#include "plasmob/seq/topology.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// `--topology`.
enum class TopologyChoice : std::uint8_t { automatic, linear, circular };

/// Below the smallest plasmids. A sequence that repeats itself sooner is taken for a tandem array.
inline constexpr std::size_t smallest_circle = 500;

struct Shape {
    Topology topology = Topology::unknown;
    /// The part of the record's bases that goes once round the circle; all of them unless circular.
    Interval turn;
};

/// A record is circular when its file or a list says so or, unless its file says linear, when it has a
/// terminal repeat that no simple repeat explains. `turn` leaves out that repeat and further exact copies of
/// the circle. The other strand gives the mirror image, so `turn` lies at either end. Linear time.
[[nodiscard]] Shape shape_of(const Record& record, TopologyChoice choice, bool listed_as_circular = false);

/// All but `surplus` bases at one end: the same end of the molecule, from either strand.
[[nodiscard]] Interval without_surplus(SequenceView bases, std::size_t surplus);
}  // namespace plasmob
