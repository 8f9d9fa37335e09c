#include <fmt/core.h>

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/run.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
using Names = std::vector<std::string>;

const std::string contigs = "'" PLASMOB_SOURCE_DIR "/examples/contigs.fa'";
const std::string copy_models = "cp -rL '" PLASMOB_SOURCE_DIR "/models' M; chmod -R u+w M\n";

/// Starts `mob`, and returns when it has opened its models and its output and waits for input on 3.
const std::string start_waiting_run = "mkfifo in; \"$PLASMOB\" mob --models M -j 1 -o out in & exec 3>in\n";

/// Sanitizers reserve terabytes.
bool starts_under_limit() {
    return run_script("ulimit -v 1024000; \"$PLASMOB\" --version", ".").exit_code == 0;
}
}  // namespace

TEST_CASE("when one output fails, the others stay as they were", "[program][failures]") {
    const TempFolder folder;
    REQUIRE(run_script("\"$PLASMOB\" mob " + contigs + " -o calls", folder.path()).exit_code == 0);
    const std::string command =
        GENERATE("mob " + contigs + " --genes kept", "mob " + contigs + " --windows kept",
                 "iea " + contigs + " --counts kept", "report calls --multiqc kept",
                 "bin calls -b '" PLASMOB_SOURCE_DIR "/examples/bins.tsv' --members kept");
    CAPTURE(command);
    folder.write("kept", "old");
    CHECK(holds(run_script("\"$PLASMOB\" " + command + " -o /dev/full", folder.path()).err, "No space left"));
    CHECK(folder.read("kept") == "old");
    CHECK(folder.names() == Names{"calls", "kept"});
}

TEST_CASE("a model that is overwritten while in use ends the run with an error", "[program][failures]") {
    const std::string overwrite =
        GENERATE(": >M/words.model", "cp M/words.model copy; cp copy M/words.model; rm copy");
    const TempFolder folder;
    const RunResult result = run_script(
        copy_models + start_waiting_run + overwrite + "\ncat " + contigs + " >&3; exec 3>&-; wait $!",
        folder.path());
    CHECK(result.exit_code == 1);
    CHECK(holds(result.err, "overwritten"));
    CHECK(folder.names() == Names{"M", "in"});
}

TEST_CASE("a table given twice to report counts once", "[program][failures]") {
    const TempFolder folder;
    const RunResult result = run_script("\"$PLASMOB\" mob " + contigs + R"( -o calls; ln -s calls link
        cmp <("$PLASMOB" report calls) <("$PLASMOB" report calls link ./calls))",
                                        folder.path());
    CHECK(result.exit_code == 0);
    CHECK(holds(result.err, "link is the same file as calls"));
}

TEST_CASE("under ulimit -v a run works, or says that memory ran out", "[program][failures]") {
    if (!starts_under_limit()) return;
    const TempFolder folder;
    const auto run = [&](int kilobytes, const std::string& arguments) {
        return run_script(fmt::format("ulimit -v {}; timeout 100 \"$PLASMOB\" {}", kilobytes, arguments),
                          folder.path());
    };
    const RunResult calls = run(1'024'000, "mob -j 1 " + contigs);
    const RunResult crowded = run(1'024'000, "mob -j 64 " + contigs);
    CHECK(crowded.exit_code == 0);
    CHECK(crowded.out == calls.out);

    const std::size_t first_row = calls.out.find('\n') + 1;
    std::string many = calls.out.substr(0, first_row);
    for (int copy = 0; copy < 10'000; ++copy) many += calls.out.substr(first_row);
    folder.write("many", many);
    const RunResult report = run(GENERATE(100'000, 200'000), "report many --max-rows 200000 -o page");
    CHECK((report.exit_code == 0 || (report.exit_code == 1 && holds(report.err, "out of memory"))));
    CHECK(folder.names().size() == (report.exit_code == 0 ? 2 : 1));

    if (PLASMOB_HAS_TORCH) {
        const RunResult torch = run(1'024'000, "trans --backend torch -j 8 " + contigs);
        CHECK(torch.exit_code == 1);
        CHECK(holds(torch.err, "ulimit -v"));
    }
}
}  // namespace plasmob::testing
