#include "fuzzing.hpp"
#include "plasmob/bin/contigs.hpp"
#include "plasmob/calls/call_reader.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    accepts(text_of(data, size), [](const std::string& path) {
        LineReader lines(path);
        if (!ResultTable::starts(lines)) require(lines.line_number() == 0);
        ResultTable table(std::move(lines));
        CallReader calls(table);
        Contigs contigs;
        while (table.next()) {
            if (task_of(table)) {
                contigs.add(table.id(), table.sample(), calls.read());
            } else if (const auto column = table.find_column("iea_mean")) {
                const float mean = table.share(*column).value_or(0);
                require(mean >= 0 && mean <= 1);
            }
        }
        contigs.finish();
    });
    return 0;
}
