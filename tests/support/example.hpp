#pragma once
#include <fmt/core.h>

#include <string>
#include <vector>

#include "plasmob/io/sequence_reader.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"

namespace plasmob::testing {
inline const std::string example = PLASMOB_SOURCE_DIR "/examples/contigs.fa";

inline std::vector<std::string> example_sequences() {
    std::vector<std::string> sequences;
    RecordBatch batch;
    for (SequenceReader reader{LineReader(example)}; reader.read(batch);) {
        for (const Record& record : batch.records) sequences.push_back(decode(record.bases));
    }
    return sequences;
}

inline std::string as_fasta(const std::vector<std::string>& sequences, std::string_view header = "x") {
    std::string fasta;
    for (const std::string& letters : sequences) fasta += fmt::format(">{}\n{}\n", header, letters);
    return fasta;
}

/// Of a run that must succeed.
inline std::string output_of(const std::vector<std::string>& arguments, std::string_view input = {}) {
    const RunResult result = run_plasmob(arguments, input);
    INFO(result.err);
    REQUIRE(result.exit_code == 0);
    return result.out;
}
}  // namespace plasmob::testing
