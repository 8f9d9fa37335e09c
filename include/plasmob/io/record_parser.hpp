#pragma once
#include <memory>

#include "plasmob/io/graph_links.hpp"
#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/record.hpp"

namespace plasmob {
/// Reads the records of one format, for SequenceReader.
class RecordParser {
public:
    virtual ~RecordParser() = default;

    /// Appends the next record's id and bases to the stores of `batch`, and what else the file states of it
    /// to `record`; false when none is left. Throws UserError.
    virtual bool read(RecordBatch& batch, Record& record) = 0;
};

// Each starts with `lines` at the first line of its format, and must not outlive it.
[[nodiscard]] std::unique_ptr<RecordParser> fasta_parser(LineReader& lines);
[[nodiscard]] std::unique_ptr<RecordParser> fastq_parser(LineReader& lines);
[[nodiscard]] std::unique_ptr<RecordParser> fastg_parser(LineReader& lines, const LinkSink& links);
[[nodiscard]] std::unique_ptr<RecordParser> gfa_parser(LineReader& lines, const LinkSink& links);
[[nodiscard]] std::unique_ptr<RecordParser> gff_parser(LineReader& lines);
[[nodiscard]] std::unique_ptr<RecordParser> genbank_parser(LineReader& lines, CodingFeatures features);
[[nodiscard]] std::unique_ptr<RecordParser> embl_parser(LineReader& lines, CodingFeatures features);
}  // namespace plasmob
