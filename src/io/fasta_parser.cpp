#include "plasmob/base/text.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/header_marks.hpp"
#include "plasmob/io/letter_reader.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
namespace {
class FastaParser final : public RecordParser {
public:
    explicit FastaParser(LineReader& lines) : lines_(lines) {}

    bool read(RecordBatch& batch, Record& record) override {
        if (lines_.buffered().empty()) return false;
        const std::string_view header = trim(read_header_line(lines_).substr(1));
        const HeaderMarks marks = read_header_marks(header);
        const std::size_t start = batch.base_storage.size();
        read_letters(lines_, LetterLayout::fasta, store_id(batch, first_word(header)), batch.base_storage);
        marks.describe(record, batch.base_storage.size() - start);
        return true;
    }

private:
    LineReader& lines_;
};
}  // namespace

std::unique_ptr<RecordParser> fasta_parser(LineReader& lines) {
    return std::make_unique<FastaParser>(lines);
}
}  // namespace plasmob
