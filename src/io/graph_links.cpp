#include "plasmob/io/graph_links.hpp"

#include "plasmob/io/shape.hpp"

namespace plasmob {
void GraphLinks::describe(Record& record, SequenceView bases) const {
    if (elsewhere && record.topology == Topology::unknown) record.topology = Topology::linear;
    if (elsewhere || !to_itself) return;
    record.topology = Topology::circular;
    if (overlap && *overlap < bases.size() && bases.size() - *overlap >= smallest_circle)
        record.stated_turn = without_surplus(bases, *overlap);
}
}  // namespace plasmob
