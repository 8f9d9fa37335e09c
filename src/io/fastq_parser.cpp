#include <fmt/core.h>

#include "plasmob/base/text.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/header_marks.hpp"
#include "plasmob/io/letter_reader.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
namespace {
class FastqParser final : public RecordParser {
public:
    explicit FastqParser(LineReader& lines) : lines_(lines) {}

    bool read(RecordBatch& batch, Record& record) override {
        const std::string_view line = lines_.buffered().starts_with('@') ? "@" : glimpse(lines_);
        if (line.empty()) return false;
        if (!line.starts_with('@')) {
            lines_.fail_ahead(
                fmt::format("expected a FASTQ header, which starts with '@', but found {}", excerpt(line)));
        }
        const std::string_view header = trim(read_header_line(lines_).substr(1));
        const HeaderMarks marks = read_header_marks(header);
        const std::string_view id = store_id(batch, first_word(header));
        const std::size_t start = batch.base_storage.size();
        pass_qualities(id, read_letters(lines_, LetterLayout::fastq, id, batch.base_storage));
        marks.describe(record, batch.base_storage.size() - start);
        return true;
    }

private:
    void pass_qualities(std::string_view id, std::size_t letters) {
        const auto fail = [&](std::string_view cause) {
            lines_.fail(fmt::format("record {} {}; the file is cut short or damaged", excerpt(id), cause));
        };
        if (lines_.buffered().empty()) fail("ends before its qualities");
        const std::string_view repeated = first_word(read_header_line(lines_).substr(1));
        if (!repeated.empty() && repeated != id)
            fail(fmt::format("has the '+' line of {}", excerpt(repeated)));
        std::size_t qualities = 0;
        while (qualities < letters && !lines_.buffered().empty()) qualities += skip_line(lines_);
        if (qualities != letters) fail(fmt::format("has {} bases but not as many qualities", letters));
    }

    LineReader& lines_;
};
}  // namespace

std::unique_ptr<RecordParser> fastq_parser(LineReader& lines) {
    return std::make_unique<FastqParser>(lines);
}
}  // namespace plasmob
