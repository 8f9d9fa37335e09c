#include <filesystem>

#include "plasmob/io/duplicate_ids.hpp"
#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/model/model_file.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/run.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

namespace {
void write_whole(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}
}  // namespace

TEST_CASE("an output replaces the old file only when committed", "[io]") {
    const TempFolder folder;
    const std::string path = folder.write("out", "old");
    fs::permissions(path, fs::perms(0660));
    {
        OutputFile abandoned(path);
        abandoned.write(std::string(1 << 20, 'x'));
        CHECK(folder.read("out") == "old");
    }
    CHECK(folder.names() == Names{"out"});
    write_whole(path, "new");
    CHECK(folder.read("out") == "new");
    CHECK(folder.names() == Names{"out"});
    CHECK(fs::status(path).permissions() == fs::perms(0660));
}

TEST_CASE("outputs that are open together appear together", "[io]") {
    const TempFolder folder;
    const bool second_commits = GENERATE(true, false);
    folder.write("first", "old");
    {
        OutputFile first(folder.path("first"));
        OutputFile second(folder.path("second"));
        first.write("new");
        first.commit();
        CHECK(folder.read("first") == "old");
        if (second_commits) second.commit();
    }
    CHECK(folder.read("first") == (second_commits ? "new" : "old"));
    CHECK(folder.names() == (second_commits ? Names{"first", "second"} : Names{"first"}));
}

TEST_CASE("an output goes through symbolic links, dangling ones too", "[io]") {
    const TempFolder folder;
    fs::create_symlink("second", folder.path("first"));
    fs::create_symlink("real", folder.path("second"));
    for (const auto* content : {"made", "replaced"}) {
        write_whole(folder.path("first"), content);
        CHECK(folder.read("real") == content);
        CHECK(fs::is_symlink(folder.path("first")));
    }
}

TEST_CASE("gzip reads a compressed output", "[io]") {
    const TempFolder folder;
    std::string rows;
    for (int row = 0; row < 50'000; ++row) rows += std::to_string(row) + '\n';
    write_whole(folder.path("out.gz"), rows);
    const RunResult unpacked = run_script("gzip -dc out.gz", folder.path());
    CHECK(unpacked.exit_code == 0);
    CHECK((unpacked.out == rows));
}

TEST_CASE("an output that cannot be written is an error", "[io]") {
    const TempFolder folder;
    fs::create_symlink("loop", folder.path("loop"));
    const auto refusal = [](const std::string& path) { return refusal_of([&] { write_whole(path, "x"); }); };
    CHECK(holds(refusal("/dev/full"), "No space left"));
    CHECK(holds(refusal(folder.path()), "Is a directory"));
    CHECK(holds(refusal(folder.path("missing/out")), "No such file"));
    CHECK(holds(refusal(folder.path("loop")), "symbolic links"));
    CHECK(folder.names() == Names{"loop"});
}

TEST_CASE("an output may be neither an input nor another output, under any name", "[io]") {
    const TempFolder folder;
    const std::string input = folder.write("in", "x");
    fs::create_symlink("in", folder.path("soft"));
    fs::create_hard_link(input, folder.path("hard"));
    fs::create_symlink("new", folder.path("dangling"));
    for (const auto* name : {"in", "./in", "soft", "hard"})
        CHECK_THROWS_AS(check_files({input}, {folder.path(name)}), UsageError);
    for (const auto* name : {"./new", "dangling"}) {
        CHECK_THROWS_AS(check_files({}, {folder.path("new"), folder.path(name)}), UsageError);
    }
    CHECK_THROWS_AS(check_files({"-", "-"}, {}), UsageError);
    CHECK_THROWS_AS(check_files({folder.path("missing")}, {}), UserError);
    CHECK_NOTHROW(check_files({input, "", input}, {"/dev/null", "/dev/null", "", folder.path("new")}));
}

TEST_CASE("an output may not be a model", "[io]") {
    const TempFolder folder;
    ModelWriter("words").write(folder.path("any name"));
    CHECK_THROWS_AS(check_files({}, {folder.path("any name")}), UsageError);
    CHECK_NOTHROW(check_files({}, {folder.write("table.model", "id\n")}));
}

TEST_CASE("zstd data may start with any skippable frame", "[io]") {
    using namespace std::string_literals;
    const TempFolder folder;
    const std::string one_raw_block = "\x28\xB5\x2F\xFD\x20\x03\x19\0\0ok\n"s;
    for (char first = 0x50; first <= 0x5F; ++first) {
        LineReader lines(folder.write("in", first + "\x2A\x4D\x18\x02\0\0\0xy"s + one_raw_block));
        CHECK(lines.next() == "ok");
    }
}

TEST_CASE("sample names lose their extensions and stay distinct", "[io]") {
    CHECK(distinct_sample_names({"x/a.1.fa.gz", "a.2.FASTA", "a.3", "b.fq.zst", ".fa", "-"}) ==
          Names{"a.1", "a.2", "a.3", "b", ".fa", "stdin"});
    CHECK(distinct_sample_names({"s1/contigs.fa", "s2/contigs.fa", "a.fa", "a.fa"}) ==
          Names{"s1/contigs.fa", "s2/contigs.fa", "a", "a"});
    CHECK(distinct_sample_names({"a.gb", "b.gbk", "c.gbff.gz", "d.embl", "e.gff3"}) ==
          Names{"a", "b", "c", "d", "e"});
    CHECK(sample_name("/dev/fd/63") == "stdin");
}

TEST_CASE("repeats of the first ids are noticed however many follow", "[io]") {
    DuplicateIds ids;
    const auto repeats_below = [&](std::size_t end) {
        std::size_t repeats = 0;
        for (std::size_t number = 0; number < end; ++number) {
            const std::string id = std::to_string(number);
            if (ids.first_repeat(std::vector<Record>{{id, {}}}) == id) ++repeats;
        }
        return repeats;
    };
    CHECK(repeats_below(3 * DuplicateIds::remembered) == 0);
    CHECK(repeats_below(DuplicateIds::remembered) == DuplicateIds::remembered);
}
