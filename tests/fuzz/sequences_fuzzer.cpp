#include <algorithm>

#include "fuzzing.hpp"
#include "plasmob/io/gff_reader.hpp"
#include "plasmob/io/sequence_reader.hpp"
#include "plasmob/io/shape.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

namespace {
std::string as_clean_fasta(const std::string& path) {
    std::string fasta;
    SequenceReader reader{LineReader(path), CodingFeatures::read};
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records) {
            require(record.id.find_first_of(" \t\r\n") == std::string_view::npos);
            require(std::ranges::all_of(record.bases, [](Base base) { return base <= unknown_base; }));
            const Interval turn = shape_of(record, TopologyChoice::automatic).turn;
            require(turn.begin <= turn.end && turn.end <= record.bases.size());
            if (record.annotation != nullptr) {
                for (const CodingPart& part : record.annotation->parts)
                    require(part.span.begin < part.span.end && part.phase < 3);
            }
            // The description keeps an id that ends in a semicolon from passing for FASTG.
            fasta += '>' + std::string(record.id) + (record.id.empty() ? "\n" : " clean\n") +
                     decode(record.bases) + '\n';
        }
    }
    return fasta;
}
}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string clean;
    if (!accepts(text_of(data, size), [&](const std::string& path) { clean = as_clean_fasta(path); }))
        return 0;
    require(accepts(clean, [&](const std::string& path) { require(as_clean_fasta(path) == clean); }));
    return 0;
}
