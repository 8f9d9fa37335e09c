#include <algorithm>

#include "fuzzing.hpp"
#include "plasmob/io/sequence_reader.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

namespace {
std::string as_clean_fasta(const std::string& path) {
    std::string fasta;
    SequenceReader reader{LineReader(path)};
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records) {
            require(record.id.find_first_of(" \t\r\n") == std::string_view::npos);
            require(std::ranges::all_of(record.bases, [](Base base) { return base <= unknown_base; }));
            fasta += '>' + std::string(record.id) + '\n' + decode(record.bases) + '\n';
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
