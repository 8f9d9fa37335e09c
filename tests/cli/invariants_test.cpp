// What may never change a record's row, checked through the program on pieces of real plasmids.
#include <algorithm>

#include "plasmob/base/text.hpp"
#include "plasmob/io/sequence_reader.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"
#include "support/sequences.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
/// Lengths from 0 to 16 kb, short ones the most common; several batches in all.
std::vector<std::string> random_pieces(Random& random) {
    std::string example;
    SequenceReader reader(LineReader(PLASMOB_SOURCE_DIR "/examples/contigs.fa"));
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records) example += decode(record.bases) + 'N';
    }
    std::vector<std::string> pieces(300);
    for (auto& piece : pieces)
        piece = example.substr(random.below(example.size()), random.below(64 << random.below(9)));
    return pieces;
}

std::vector<std::string> sorted_rows(const std::string& command, const std::string& input,
                                     const std::string& filter) {
    const TempFolder folder;
    folder.write("input", input);
    const RunResult result = run_script(filter + " <input | \"$PLASMOB\" " + command, folder.path());
    INFO(result.err);
    REQUIRE(result.exit_code == 0);
    const auto lines = split(result.out, '\n');
    std::vector<std::string> rows(lines.begin(), lines.end() - 1);
    std::ranges::sort(rows);
    return rows;
}
}  // namespace

TEST_CASE("format, compression, threads, strand and record order change no row", "[program][property]") {
    const std::string command = GENERATE(as<std::string>(), "iea", "mob", "trans", "classify");
    Random random(Catch::rngSeed());
    std::string clean;
    std::vector<std::string> reversed_reads;
    for (const auto& piece : random_pieces(random)) {
        const std::string id = std::to_string(reversed_reads.size());
        clean.append(">").append(id).append("\n").append(piece).append("\n");
        reversed_reads.push_back('@' + id + " a description\r\n" + reverse_complement_of(piece) +
                                 "\r\n+\r\n" + std::string(piece.size(), 'I') + "\r\n");
    }
    random.shuffle(reversed_reads);
    std::string changed;
    for (const auto& read : reversed_reads) changed += read;

    const auto expected = sorted_rows(command + " -j 1", clean, "cat");
    const auto found = sorted_rows(command + " -j 3", changed, "{ tr ACGT acgu | gzip -1; }");
    CAPTURE(Catch::rngSeed(), command);
    REQUIRE(expected.size() == reversed_reads.size() + 1);
    REQUIRE(found.size() == expected.size());
    for (std::size_t row = 0; row < expected.size(); ++row) REQUIRE(found[row] == expected[row]);
}
