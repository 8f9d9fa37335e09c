#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <string>

#include "plasmob/base/text.hpp"
#include "plasmob/io/gfa_links.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/header_marks.hpp"
#include "plasmob/io/letter_reader.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
namespace {
/// Depth is among the first tags; later ones may be as long as the sequence.
constexpr std::size_t tag_bytes = 4096;

bool can_open_again(const std::string& name) {
    std::error_code error;
    return name != input_name("-") && std::filesystem::is_regular_file(name, error) &&
           !descriptor_named(follow_links(name));
}

struct Segment {
    std::string id;
    HeaderMarks marks;
    /// Within the buffer that it was read into.
    Interval bases;
};

/// A segment's links may come last of all. So a file is first read for its links alone, and what can be read
/// only once is held in memory.
class GfaParser final : public RecordParser {
public:
    GfaParser(LineReader& lines, const LinkSink& sink)
        : lines_(lines), holding_(!can_open_again(lines.name())), links_(sink) {
        if (holding_) {
            while (find_segment()) held_.push_back(read_segment(held_bases_));
        } else {
            for (LineReader again(lines.name()); !glimpse(again).empty();) links_.read_line(again);
        }
    }

    bool read(RecordBatch& batch, Record& record) override {
        if (holding_ ? held_.empty() : !find_segment()) return false;
        BaseBuffer& bases = batch.base_storage;
        const Segment segment = holding_ ? take_held(bases) : read_segment(bases);
        store_id(batch, segment.id);
        segment.marks.describe(record, segment.bases.length());
        links_.of(segment.id).describe(record, {bases.data() + segment.bases.begin, segment.bases.length()});
        return true;
    }

private:
    bool find_segment() {
        for (auto line = glimpse(lines_); !line.starts_with("S\t"); line = glimpse(lines_)) {
            if (line.empty()) return false;
            const bool typed = line.size() >= 2 && line[0] >= 'A' && line[0] <= 'z' && line[1] == '\t';
            if (!typed && !line.starts_with('#') && line != "H")
                lines_.fail_ahead(fmt::format("expected a GFA line, but found {}", excerpt(line)));
            if (holding_) {
                links_.read_line(lines_);
            } else {
                skip_line(lines_);
            }
        }
        return true;
    }

    Segment read_segment(BaseBuffer& bases) {
        lines_.skip(2, 0);
        const std::size_t length = find_within_header(lines_, "\t\n");
        const std::string id(first_word(lines_.buffered().substr(0, length)));
        if (lines_.buffered()[length] != '\t') {
            lines_.fail_ahead(
                fmt::format("segment {} has no sequence; the file is cut short or damaged", excerpt(id)));
        }
        lines_.skip(length + 1, 0);
        // GFA 2 puts the length before the sequence.
        const std::string_view field = lines_.peek(glimpse_bytes);
        const std::size_t digits = field.find_first_not_of("0123456789");
        if (digits > 0 && digits < field.size() && field[digits] == '\t') lines_.skip(digits + 1, 0);

        const std::size_t start = bases.size();
        read_letters(lines_, LetterLayout::gfa, id, bases);
        const std::string_view tags = lines_.peek(tag_bytes);
        const HeaderMarks marks = read_header_marks(id + std::string(tags.substr(0, tags.find('\n'))));
        skip_line(lines_);
        return {id, marks, {start, bases.size()}};
    }

    Segment take_held(BaseBuffer& bases) {
        Segment segment = std::move(held_.front());
        held_.pop_front();
        const std::size_t length = segment.bases.length();
        std::copy_n(held_bases_.data() + segment.bases.begin, length, bases.room(length));
        bases.keep(length);
        segment.bases = {bases.size() - length, bases.size()};
        return segment;
    }

    LineReader& lines_;
    bool holding_;
    GfaLinks links_;
    std::deque<Segment> held_;
    BaseBuffer held_bases_;
};
}  // namespace

std::unique_ptr<RecordParser> gfa_parser(LineReader& lines, const LinkSink& links) {
    return std::make_unique<GfaParser>(lines, links);
}
}  // namespace plasmob
