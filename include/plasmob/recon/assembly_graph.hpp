#pragma once
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace plasmob {
/// The place of a contig in its draft.
using ContigNumber = std::uint32_t;

/// Twice a contig's number for its start, and one more for its end.
using ContigEnd = std::uint32_t;
constexpr ContigEnd start_of(ContigNumber contig) {
    return 2 * contig;
}
constexpr ContigEnd end_of(ContigNumber contig) {
    return 2 * contig + 1;
}
constexpr ContigEnd opposite(ContigEnd end) {
    return end ^ 1U;
}
constexpr ContigNumber contig_of(ContigEnd end) {
    return end / 2;
}

/// Which ends of a draft's contigs meet.
class AssemblyGraph {
public:
    AssemblyGraph() = default;
    /// A link may be given twice, and either way round.
    AssemblyGraph(std::size_t contigs, std::span<const std::pair<ContigEnd, ContigEnd>> links);

    [[nodiscard]] std::span<const ContigEnd> linked_to(ContigEnd end) const { return linked_[end]; }

    /// For each contig, the lowest number in its connected component. A `barrier` is linked to nothing.
    [[nodiscard]] std::vector<ContigNumber> components(const std::vector<bool>& barrier) const;

    struct Arrival {
        ContigEnd entered;
        /// The negative log of the chance that a random walk takes the best way there.
        float cost;
    };
    /// The first `most` ends that walks out of `from` enter, cheapest first. A walk leaves a contig by the
    /// end opposite to where it came in, which costs that contig's `tolls`, and a fork costs the log of its
    /// ways. No walk passes an infinite toll.
    [[nodiscard]] std::vector<Arrival> walk(ContigEnd from, std::span<const float> tolls,
                                            std::size_t most) const;

private:
    std::vector<std::vector<ContigEnd>> linked_;
};
}  // namespace plasmob
