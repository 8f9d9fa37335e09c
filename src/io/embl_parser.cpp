#include <fmt/core.h>

#include "plasmob/base/text.hpp"
#include "plasmob/io/flat_file_parser.hpp"
#include "plasmob/io/header_line.hpp"

namespace plasmob {
namespace {
/// In `ID   AE017046; SV 1; circular; ...`.
std::optional<std::size_t> version_in(std::string_view line) {
    const auto fields = split(line, ';');
    const std::string_view field = fields.size() > 1 ? trim(fields[1]) : "";
    return field.starts_with("SV ") ? parse_number<std::size_t>(trim(field.substr(3))) : std::nullopt;
}

class EmblParser final : public FlatFileParser {
public:
    EmblParser(LineReader& lines, CodingFeatures features) : FlatFileParser(lines, features, "ID") {}

private:
    bool read_line(std::string_view line, Preamble& preamble) override {
        const std::string_view keyword = first_word(line);
        const std::string_view rest = trim(line).substr(keyword.size());
        if (keyword == "FT") read_feature_line(rest, preamble);
        if (const auto version = keyword == "ID" ? version_in(line) : std::nullopt)
            preamble.accession = fmt::format("{}.{}", preamble.name, *version);
        // Before 2006, the version had a line of its own.
        if (keyword == "SV") preamble.accession = accession_in(line);
        // In a submission to ENA every record is XXX, and `AC * _name` tells them apart.
        if (keyword == "AC" && preamble.name == "XXX" && rest.starts_with(" * _"))
            preamble.accession = first_word(rest.substr(4));
        return keyword == "SQ";
    }
};
}  // namespace

std::unique_ptr<RecordParser> embl_parser(LineReader& lines, CodingFeatures features) {
    return std::make_unique<EmblParser>(lines, features);
}
}  // namespace plasmob
