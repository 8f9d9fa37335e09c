#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "plasmob/io/feature_table.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
/// What GenBank and EMBL share: a first line, lines about the record, its sequence, and `//`.
class FlatFileParser : public RecordParser {
public:
    FlatFileParser(LineReader& lines, CodingFeatures features, std::string_view first_keyword)
        : lines_(lines), features_(features), first_keyword_(first_keyword) {}

    bool read(RecordBatch& batch, Record& record) final;

protected:
    /// What the lines above a sequence say.
    struct Preamble {
        /// The first word after the first keyword.
        std::string name;
        /// Preferred to the name as the id.
        std::string accession;
        std::optional<std::size_t> length;
        Topology topology = Topology::unknown;
        bool in_features = false;
        CdsCollector features;
    };

    /// Is given each line, the first too. True when the sequence follows it.
    virtual bool read_line(std::string_view line, Preamble& preamble) = 0;

    void read_feature_line(std::string_view line, Preamble& preamble) const;
    /// The second word of a line, unless it is a placeholder such as `.` or `<unknown id>`.
    [[nodiscard]] static std::string_view accession_in(std::string_view line);

private:
    Preamble read_preamble();
    void read_first_line(std::string_view line, Preamble& preamble) const;
    [[noreturn]] void fail(const Preamble& preamble, std::string_view cause) const;

    LineReader& lines_;
    CodingFeatures features_;
    std::string_view first_keyword_;
};
}  // namespace plasmob
