#include <algorithm>
#include <string>
#include <unordered_set>

#include "plasmob/base/text.hpp"
#include "plasmob/io/graph_links.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/header_marks.hpp"
#include "plasmob/io/letter_reader.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
namespace {
/// `>NAME:NEXT,NEXT;`, where a name ends in a prime for the reverse strand.
struct EdgeHeader {
    std::string_view name;
    std::string_view successors;

    explicit EdgeHeader(std::string_view line) {
        line = first_word(line.substr(1));
        line = line.substr(0, line.find(';'));
        name = line.substr(0, line.find(':'));
        successors = line.substr(std::min(line.size(), name.size() + 1));
    }

    [[nodiscard]] bool reverse() const { return name.ends_with('\''); }
    [[nodiscard]] std::string_view id() const { return name.substr(0, name.size() - (reverse() ? 1 : 0)); }
    [[nodiscard]] std::string twin() const { return std::string(id()) + (reverse() ? "" : "'"); }

    void add_to(GraphLinks& links) const {
        if (!successors.empty()) (successors == name ? links.to_itself : links.elsewhere) = true;
    }

    void send_links(const LinkSink& sink) const {
        for (std::string_view next : split(successors, ',')) {
            const bool next_reverse = next.ends_with('\'');
            next.remove_suffix(next_reverse ? 1 : 0);
            if (!next.empty()) sink({id(), reverse(), next, next_reverse});
        }
    }
};

class FastgParser final : public RecordParser {
public:
    FastgParser(LineReader& lines, LinkSink sink) : lines_(lines), sink_(std::move(sink)) {}

    bool read(RecordBatch& batch, Record& record) override {
        while (!lines_.buffered().empty()) {
            const EdgeHeader edge = next_header();
            if (sink_) edge.send_links(sink_);
            if (awaited_twins_.erase(std::string(edge.name)) == 0) {
                read_edge(batch, record);
                return true;
            }
            const std::string name(edge.name);
            skip_line(lines_);
            twin_bases_.clear();
            read_letters(lines_, LetterLayout::fasta, name, twin_bases_);
        }
        return false;
    }

private:
    /// Leaves the line unread.
    EdgeHeader next_header() {
        const std::size_t length = find_within_header(lines_, "\n");
        return EdgeHeader(lines_.buffered().substr(0, length));
    }

    void read_edge(RecordBatch& batch, Record& record) {
        const EdgeHeader edge(read_header_line(lines_));
        GraphLinks links;
        edge.add_to(links);
        const bool reverse = edge.reverse();
        const std::string& twin = *awaited_twins_.insert(edge.twin()).first;
        const std::string_view id = store_id(batch, edge.id());

        const std::size_t start = batch.base_storage.size();
        read_letters(lines_, LetterLayout::fasta, id, batch.base_storage);
        const std::span<Base> bases(batch.base_storage.data() + start, batch.base_storage.size() - start);
        if (reverse) {
            std::ranges::reverse(bases);
            std::ranges::transform(bases, bases.begin(), complement);
        }
        // The twin, which assemblers write next, lists what leads into the edge.
        if (!lines_.buffered().empty()) {
            if (const EdgeHeader next = next_header(); next.name == twin) next.add_to(links);
        }
        read_header_marks(id).describe(record, bases.size());
        links.describe(record, bases);
    }

    LineReader& lines_;
    LinkSink sink_;
    std::unordered_set<std::string> awaited_twins_;
    BaseBuffer twin_bases_;
};
}  // namespace

std::unique_ptr<RecordParser> fastg_parser(LineReader& lines, const LinkSink& links) {
    return std::make_unique<FastgParser>(lines, links);
}
}  // namespace plasmob
