#include "plasmob/recon/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/sequence_reader.hpp"

namespace plasmob {
namespace {
struct StoredLink {
    std::string from;
    bool from_reverse;
    std::string to;
    bool to_reverse;
    std::optional<std::size_t> overlap;
};

void check_limit(const std::string& name, std::size_t count, std::size_t most, std::string_view what) {
    if (count <= most) return;
    throw UserError(
        fmt::format("{}: over {} {} are too many for one isolate; for a metagenome, use `plasmob classify`",
                    name, most, what));
}

/// FASTG states no overlaps. They are a de Bruijn graph's k, which is 255 at most.
std::size_t overlap_between(const Draft& draft, ContigEnd left, ContigEnd entered) {
    const auto inward = [&](ContigEnd end, std::size_t place) {
        const Sequence& bases = draft.contigs[contig_of(end)].bases;
        return end == start_of(contig_of(end)) ? bases[place] : complement(bases[bases.size() - 1 - place]);
    };
    constexpr std::size_t least = 11;
    const std::size_t most = std::min({std::size_t{255}, draft.contigs[contig_of(left)].bases.size(),
                                       draft.contigs[contig_of(entered)].bases.size()});
    for (std::size_t overlap = most; overlap >= least; --overlap) {
        std::size_t same = 0;
        while (same < overlap && complement(inward(left, overlap - 1 - same)) == inward(entered, same))
            ++same;
        if (same == overlap) return overlap;
    }
    return 0;
}

void add_links(Draft& draft, std::span<const StoredLink> links, const std::string& name) {
    std::unordered_map<std::string_view, ContigNumber> numbers;
    for (const DraftContig& contig : draft.contigs) {
        if (!numbers.emplace(contig.id, numbers.size()).second) {
            throw UserError(fmt::format("{}: two contigs have the id {}; give each isolate a file of its own",
                                        name, excerpt(contig.id)));
        }
    }
    std::vector<std::pair<ContigEnd, ContigEnd>> joined_ends;
    std::vector<std::size_t> overlaps(2 * draft.contigs.size());
    for (const StoredLink& link : links) {
        const auto from = numbers.find(link.from);
        const auto to = numbers.find(link.to);
        if (from == numbers.end() || to == numbers.end()) continue;
        const ContigEnd left = link.from_reverse ? start_of(from->second) : end_of(from->second);
        const ContigEnd entered = link.to_reverse ? end_of(to->second) : start_of(to->second);
        joined_ends.emplace_back(left, entered);
        const std::size_t overlap = link.overlap ? *link.overlap : overlap_between(draft, left, entered);
        for (const ContigEnd end : {left, entered}) overlaps[end] = std::max(overlaps[end], overlap);
    }
    if (joined_ends.size() < links.size()) {
        log::warning(fmt::format("{}: links to segments that the file lacks: {}; is it cut short?", name,
                                 links.size() - joined_ends.size()));
    }
    draft.graph = AssemblyGraph(draft.contigs.size(), joined_ends);
    draft.kind.links = !joined_ends.empty();
    for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
        DraftContig& contig = draft.contigs[i];
        const std::size_t length = contig.bases.size();
        const std::size_t shared =
            std::min(length, overlaps[start_of(i)]) + std::min(length, overlaps[end_of(i)]);
        contig.own_length =
            std::max<std::size_t>(1, contig.whole ? contig.shape.turn.length() : length - shared / 2);
    }
}
}  // namespace

Draft read_draft(const std::string& path, TopologyChoice topology) {
    const std::string name = input_name(path);
    std::vector<StoredLink> links;
    SequenceReader reader(LineReader(path), CodingFeatures::skip, [&](const SegmentLink& link) {
        links.push_back(
            {std::string(link.from), link.from_reverse, std::string(link.to), link.to_reverse, link.overlap});
        check_limit(name, links.size(), most_draft_links, "links");
    });
    Draft draft;
    std::size_t bases = 0;
    std::size_t bases_with_depth = 0;
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records) {
            check_limit(name, bases += record.bases.size(), most_draft_bases, "bases");
            check_limit(name, draft.contigs.size() + 1, most_draft_contigs, "contigs");
            const Shape shape = shape_of(record, topology);
            draft.contigs.push_back({.id = std::string(record.id),
                                     .bases = {record.bases.begin(), record.bases.end()},
                                     .shape = shape,
                                     .depth = record.depth,
                                     .whole = shape.topology == Topology::circular});
            if (record.depth > 0) bases_with_depth += record.bases.size();
        }
    }
    if (bases == 0 && !draft.contigs.empty())
        throw UserError(fmt::format("{}: no contig has a sequence; use the assembly that holds them", name));
    draft.kind.depths = 2 * bases_with_depth > bases;
    std::ranges::sort(draft.contigs, {}, [](const DraftContig& contig) {
        return std::tuple(-std::ssize(contig.bases), std::string_view(contig.id));
    });
    add_links(draft, links, name);
    return draft;
}
}  // namespace plasmob
