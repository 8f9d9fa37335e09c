#pragma once
#include <string>
#include <vector>

#include "plasmob/calls/call.hpp"
#include "plasmob/io/shape.hpp"
#include "plasmob/recon/assembly_graph.hpp"

namespace plasmob {
/// Beyond these an assembly is not of one isolate.
inline constexpr std::size_t most_draft_contigs = 50'000;
inline constexpr std::size_t most_draft_links = 500'000;
inline constexpr std::size_t most_draft_bases = 50'000'000;

/// A reference plasmid that holds much of a contig.
struct Holder {
    std::uint32_t reference;
    /// What the two share, of the k-mers of each.
    float share_of_contig;
    float share_of_reference;
};

struct DraftContig {
    std::string id;
    Sequence bases;
    Shape shape;
    std::optional<float> depth;
    /// What it has of its own: half of each overlap with a neighbour is left out.
    std::size_t own_length = 0;
    /// A circle, or listed by the user as a whole molecule.
    bool whole = false;
    /// Both are empty until a DraftScorer fills them. Holders are in the order of their numbers.
    Call call = {};
    std::vector<Holder> holders = {};
};

/// What a draft offers besides its sequences.
struct DraftKind {
    bool links = false;
    bool depths = false;
};

/// The assembly of one isolate.
struct Draft {
    /// Longest first and then by id, so that the order of the file does not matter.
    std::vector<DraftContig> contigs;
    AssemblyGraph graph;
    DraftKind kind;
};

/// Throws UserError for bad input and repeated ids, and as soon as it meets one of the limits above.
[[nodiscard]] Draft read_draft(const std::string& path, TopologyChoice topology);
}  // namespace plasmob
