#include "plasmob/io/gfa_links.hpp"

#include <span>

#include "plasmob/base/text.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/letter_reader.hpp"

namespace plasmob {
namespace {
using Fields = std::span<const std::string_view>;

struct Link : SegmentLink {
    /// Whether it leads from an end to a start, on the same strand of both.
    bool straight_on = false;
};

std::string_view less_last(std::string_view text) {
    return text.substr(0, text.size() - 1);
}

/// `L a + b + 55M`. A jump, `J`, crosses a gap and so closes no circle.
std::optional<Link> link_in(Fields fields) {
    if (fields.size() < 5 || fields[4].empty()) return std::nullopt;
    const bool has_overlap = fields.size() > 5 && fields[5].ends_with('M');
    return Link{{fields[1], fields[2] == "-", fields[3], fields[4] == "-",
                 has_overlap ? parse_number<std::size_t>(less_last(fields[5])) : std::nullopt},
                fields[0] == "L" && fields[2] == fields[4]};
}

/// `E * a+ b+ 945 1000$ 0 55 55M`, where `$` marks the end of a segment.
std::optional<Link> edge_in(Fields fields) {
    if (fields.size() < 8 || fields[2].empty() || fields[3].empty()) return std::nullopt;
    // Positions are on the forward strand, so they alone tell which two ends meet.
    Link link{{less_last(fields[2]), !fields[5].ends_with('$'), less_last(fields[3]), fields[6] != "0"}};
    if (fields[6] == "0" && fields[5].ends_with('$')) link.overlap = parse_number<std::size_t>(fields[7]);
    if (fields[4] == "0" && fields[7].ends_with('$')) link.overlap = parse_number<std::size_t>(fields[5]);
    link.straight_on = link.overlap && fields[2].back() == fields[3].back();
    return link;
}
}  // namespace

void GfaLinks::read_line(LineReader& lines) {
    const std::string_view kind = lines.peek(2);
    if (kind != "L\t" && kind != "J\t" && kind != "E\t") {
        skip_line(lines);
        return;
    }
    auto fields = split(read_header_line(lines), '\t');
    for (std::string_view& field : fields) field = trim(field);
    const auto link = fields[0] == "E" ? edge_in(fields) : link_in(fields);
    if (!link) lines.fail("this link has too few fields; the file is cut short or damaged");

    if (sink_)
        sink_({first_word(link->from), link->from_reverse, first_word(link->to), link->to_reverse,
               link->overlap});

    GraphLinks& from = by_segment_[std::string(first_word(link->from))];
    if (link->from == link->to && link->straight_on) {
        from.to_itself = true;
        from.overlap = link->overlap;
    } else {
        from.elsewhere = true;
        by_segment_[std::string(first_word(link->to))].elsewhere = true;
    }
}

GraphLinks GfaLinks::of(std::string_view segment) const {
    const auto found = by_segment_.find(std::string(segment));
    return found == by_segment_.end() ? GraphLinks{} : found->second;
}
}  // namespace plasmob
