#pragma once
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "plasmob/io/graph_links.hpp"
#include "plasmob/io/line_reader.hpp"

namespace plasmob {
/// The links of a GFA file, by segment.
class GfaLinks {
public:
    explicit GfaLinks(LinkSink sink) : sink_(std::move(sink)) {}

    /// Passes the next line, and notes it if it is a link or jump of GFA 1, or an edge of GFA 2. Throws
    /// UserError.
    void read_line(LineReader& lines);

    [[nodiscard]] GraphLinks of(std::string_view segment) const;

private:
    LinkSink sink_;
    std::unordered_map<std::string, GraphLinks> by_segment_;
};
}  // namespace plasmob
