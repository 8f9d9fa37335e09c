#pragma once
#include <memory>

#include "plasmob/io/graph_links.hpp"
#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/record.hpp"

namespace plasmob {
/// Streams the records of a FASTA, FASTQ, FASTG, GFA, GenBank, EMBL or GFF3 file, told apart by content.
class SequenceReader {
public:
    /// Starts wherever `lines` stands, such as after the `##FASTA` line of a GFF3 file. `links`, if set, has
    /// had all those of a graph once the last record is read.
    explicit SequenceReader(LineReader lines, CodingFeatures features = CodingFeatures::skip,
                            LinkSink links = {});
    ~SequenceReader();
    SequenceReader(const SequenceReader&) = delete;
    SequenceReader& operator=(const SequenceReader&) = delete;

    /// Replaces the records of `batch` with the next few, until they have `batch_bases` bases and bytes of
    /// ids; false when none is left. Throws UserError.
    bool read(RecordBatch& batch, std::size_t batch_bases = usual_batch_bases);

    [[nodiscard]] const LineReader& source() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};
}  // namespace plasmob
