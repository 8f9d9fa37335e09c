#include "plasmob/io/flat_file_parser.hpp"
#include "plasmob/io/header_line.hpp"

namespace plasmob {
namespace {
class GenBankParser final : public FlatFileParser {
public:
    GenBankParser(LineReader& lines, CodingFeatures features) : FlatFileParser(lines, features, "LOCUS") {}

private:
    bool read_line(std::string_view line, Preamble& preamble) override {
        if (line.empty() || line.front() == ' ' || line.front() == '\t') {
            if (preamble.in_features) read_feature_line(line, preamble);
            return false;
        }
        const std::string_view keyword = first_word(line);
        if (keyword == "VERSION") preamble.accession = accession_in(line);
        // Some writers leave the rest of a long note unindented.
        if (keyword == "FEATURES" || keyword == "BASE" || keyword == "CONTIG")
            preamble.in_features = keyword == "FEATURES";
        return keyword == "ORIGIN";
    }
};
}  // namespace

std::unique_ptr<RecordParser> genbank_parser(LineReader& lines, CodingFeatures features) {
    return std::make_unique<GenBankParser>(lines, features);
}
}  // namespace plasmob
