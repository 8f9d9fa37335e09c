#include "plasmob/io/shape.hpp"

#include "plasmob/seq/terminal_repeat.hpp"

namespace plasmob {
namespace {
/// The largest k of an assembler. A longer simple repeat is an array that the origin happens to cut.
constexpr std::size_t longest_simple_overlap = 255;

/// How many bases come round again. A simple repeat at both ends proves no circle, but a known circle may
/// lose it: at worst an array gets shorter by whole units. A gap keeps its length.
std::size_t surplus_bases(SequenceView bases, bool simple_too) {
    if (bases.size() < smallest_circle + shortest_terminal_repeat) return 0;
    const std::size_t repeat = terminal_repeat(bases);
    if (repeat == 0 || bases.size() - repeat < smallest_circle) return 0;
    if (usable_bases(bases.first(repeat)) < shortest_terminal_repeat) return 0;
    if (simple_too && repeat <= longest_simple_overlap) return repeat;
    return is_simple_repeat(bases, repeat) ? 0 : repeat;
}
}  // namespace

Shape shape_of(const Record& record, TopologyChoice choice, bool listed_as_circular) {
    const Interval whole = {0, record.bases.size()};
    if (choice == TopologyChoice::linear) return {Topology::linear, whole};
    const bool known =
        choice == TopologyChoice::circular || listed_as_circular || record.topology == Topology::circular;
    if (!known && record.topology == Topology::linear) return {Topology::linear, whole};

    const Interval turn = known ? record.stated_turn.value_or(whole) : whole;
    const SequenceView bases = slice(record.bases, turn);
    const std::size_t surplus = surplus_bases(bases, known && !record.stated_turn);
    if (surplus == 0) return {known ? Topology::circular : Topology::unknown, turn};
    const Interval kept = without_surplus(bases, surplus);
    return {Topology::circular, {turn.begin + kept.begin, turn.begin + kept.end}};
}

Interval without_surplus(SequenceView bases, std::size_t surplus) {
    return reverse_sorts_first(bases) ? Interval{surplus, bases.size()} : Interval{0, bases.size() - surplus};
}
}  // namespace plasmob
