#include "fuzzing.hpp"
#include "plasmob/io/gff_reader.hpp"
#include "plasmob/io/sequence_reader.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    accepts(text_of(data, size), [](const std::string& path) {
        LineReader lines(path);
        if (!looks_like_gff(lines)) require(lines.line_number() == 0);
        const Annotation annotation = read_gff(lines);
        for (const AnnotatedSequence& sequence : annotation.sequences) {
            require(annotation.find(sequence.id) != nullptr);
            for (const CodingPart& part : sequence.parts)
                require(part.span.begin < part.span.end && part.phase < 3);
        }
        SequenceReader reader(std::move(lines));
        for (RecordBatch batch; reader.read(batch);) require(!batch.records.empty());
    });
    return 0;
}
