// What every subcommand shares, seen from a shell. `iea` stands for them all, as it needs no model.
#include <algorithm>

#include "plasmob/base/text.hpp"
#include "plasmob/base/version.hpp"
#include "plasmob/cli/commands.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/run.hpp"
#include "support/sequences.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;
using Names = std::vector<std::string>;

namespace {
/// A folder that holds in.fa, whose table is far larger than a pipe's buffer.
struct Workplace : TempFolder {
    Workplace() {
        Random random(1);
        std::string fasta;
        for (int id = 0; id < 5000; ++id)
            fasta += ">r" + std::to_string(id) + '\n' + random_dna(random, 150) + '\n';
        write("in.fa", fasta);
    }

    /// The script has the function `iea`.
    [[nodiscard]] RunResult run(const std::string& script) const {
        return run_script("iea() { \"$PLASMOB\" iea --cds -q --sample s \"$@\"; }\n" + script, path());
    }

    /// Every command of `script` must succeed, with the clean table at hand as `clean`.
    void check(const std::string& script) const {
        const RunResult result =
            run("set -ex; iea -j 1 in.fa >clean; test $(wc -l <clean) = 5001\n" + script);
        INFO(result.out << result.err);
        CHECK(result.exit_code == 0);
    }
};
}  // namespace

TEST_CASE("the version is bare, and every help has an example", "[program]") {
    CHECK(run_plasmob({"--version"}).out == std::string(version()) + '\n');
    const std::string overview = run_plasmob({"--help"}).out;
    for (const auto& command : cli::all_commands()) {
        CAPTURE(command.name);
        CHECK(holds(overview, "  " + command.name + ' '));
        const RunResult help = run_plasmob({command.name, "--help"});
        CHECK(help.exit_code == 0);
        CHECK(holds(help.out, "--quiet"));
        CHECK(holds(help.out.substr(help.out.rfind("Example")), "plasmob " + command.name));
    }
}

TEST_CASE("a usage error exits 2 and helps", "[program]") {
    const auto [arguments, hint] = GENERATE(table<Names, std::string>({
        {Names{}, "Each subcommand has its own --help"},
        {Names{"iae"}, "did you mean 'iea'"},
        {Names{"-j", "2", "iea"}, "subcommand first"},
        {Names{"iea", "--thread", "2"}, "did you mean '--threads'"},
        {Names{"iea", "-t", "8"}, "--threads"},
        {Names{"iea", "-j", "0"}, "from 1 to 1024"},
        {Names{"iea", "-j", "two"}, "whole number"},
        {Names{"iea", "--shard", "0/4"}, "I from 1 to N"},
        {Names{"iea", "--shard", "3"}, "I from 1 to N"},
        {Names{"iea", "-", "-"}, "only once"},
    }));
    const RunResult result = run_plasmob(arguments);
    INFO(result.err);
    CHECK(result.exit_code == 2);
    CHECK(result.out.empty());
    const bool hinted = holds(result.err, hint);
    CHECK(hinted);
}

TEST_CASE("no input on a terminal prints the help", "[program]") {
    const RunResult result = run_script("script -qec '\"$PLASMOB\" iea' /dev/null", ".");
    CHECK(result.exit_code == 2);
    CHECK(holds(result.out, "plasmob iea [OPTIONS]"));
}

TEST_CASE("empty input gives the header, and repeated ids one warning", "[program]") {
    const RunResult empty = run_plasmob({"iea", "-q"});
    CHECK(empty.exit_code == 0);
    CHECK(std::ranges::count(empty.out, '\n') == 1);
    CHECK(empty.err.empty());

    const RunResult repeated = run_plasmob({"iea", "-q", "--sample", "x\ty\n"}, ">a\nAC\n>a\n>\n>\nA\n");
    const auto rows = split(repeated.out, '\n');
    REQUIRE(rows.size() == 6);
    for (int row = 1; row < 5; ++row) CHECK(split(rows[row], '\t').size() == split(rows[0], '\t').size());
    CHECK(holds(repeated.err, "'a' occurs more than once"));
    CHECK(std::ranges::count(repeated.err, '\n') == 1);
}

TEST_CASE("the table is the same whichever way the records come in", "[program]") {
    Workplace().check(R"(
        iea -j 5 -i in.fa | cmp - clean
        gzip -c in.fa | iea -j 3 | cmp - clean
        iea <(head -n 100 in.fa | xz -1) <(tail -n +101 in.fa | zstd -q) | cmp - clean
        { printf '\xEF'; sleep 0.1; printf '\xBB\xBF'; sed 's/$/\r/' in.fa; } | iea - | cmp - clean
        for name in '[a,b]' '[[aa]]' '{}'; do
            cp in.fa "$name"
            iea "$name" | cmp - clean
            iea --input="$name" | cmp - clean
        done
        cp in.fa ./-x; iea -- -x | cmp - clean
        cp in.fa iea; iea iea | cmp - clean
        for i in 1 2 3; do iea --shard $i/3 in.fa | tail -n +2; done | sort | cmp - <(tail -n +2 clean | sort))");
}

TEST_CASE("the table is the same whichever way it goes out", "[program]") {
    Workplace().check(R"(
        iea in.fa -o out.gz; gzip -dc out.gz | cmp - clean
        iea in.fa -o /dev/stdout | cmp - clean
        { echo first; iea in.fa -o /dev/stdout; } >joined; cmp joined <(echo first; cat clean)
        iea -v in.fa -o unheard 2>&-; cmp unheard clean
        mkfifo pipe; iea in.fa -o pipe & cmp pipe clean; wait $!
        iea in.fa -o >(cat >substituted); wait $!; cmp substituted clean)");
}

TEST_CASE("many copies in one folder agree, without a home", "[program]") {
    const Workplace folder;
    folder.check(R"(
        for i in $(seq 50); do env -i "$PLASMOB" iea --cds -q --sample s in.fa -o out & jobs+=($!); done
        for job in "${jobs[@]}"; do wait "$job"; done
        cmp out clean)");
    CHECK(folder.names() == Names{"clean", "in.fa", "out"});
}

TEST_CASE("a failed run exits non-zero and leaves the old output and nothing else", "[program]") {
    const auto [script, exit_code, cause] = GENERATE(table<std::string, int, std::string>({
        {"gzip -c in.fa | head -c 200000 | iea -o out", 1, "cut short"},
        {"iea in.fa missing.fa -o out", 1, "cannot read missing.fa"},
        {"iea . -o out", 1, "is a folder"},
        {"iea /dev/zero -o out", 1, "zero byte"},
        {"ulimit -f 100; iea in.fa -o out", 1, "File too large"},
        {"iea in.fa >/dev/full", 1, "No space left"},
        {"iea in.fa >&-", 1, "cannot write standard output"},
        {"iea -o out <&-", 1, "cannot read standard input"},
        {"iea out -o ./out", 2, "also an input"},
        {"iea -o out <out", 2, "also an input"},
        {"iea out >>out", 2, "also an input"},
    }));
    const Workplace folder;
    folder.write("out", ">old\n");
    const RunResult result = folder.run(script);
    INFO(script + '\n' + result.err);
    const bool refused = result.exit_code == exit_code && holds(result.err, cause);
    CHECK(refused);
    CHECK(folder.read("out") == ">old\n");
    CHECK(folder.names() == Names{"in.fa", "out"});
}

TEST_CASE("a closed pipe is quiet", "[program]") {
    const std::string before = GENERATE("", "trap '' PIPE; ");
    const RunResult result = Workplace().run(before + "iea in.fa | head -c 2");
    CHECK(result.out == "id");
    CHECK(result.err.empty());
}

TEST_CASE("a signal leaves no stray file", "[program]") {
    const int signal = GENERATE(1, 2, 15);
    const Workplace folder;
    const RunResult result = folder.run(R"(
        mkfifo pipe
        env --default-signal "$PLASMOB" iea --cds pipe -o out &
        exec 3>pipe
        cat in.fa >&3
        ls -A | grep -c part
        kill -)" + std::to_string(signal) +
                                        " $!; wait $!");
    CHECK(result.out == "1\n");
    CHECK(result.exit_code == 128 + signal);
    CHECK(folder.names() == Names{"in.fa", "pipe"});
}

// Sanitizers reserve terabytes of address space.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("a long line is held once, and running out of memory is a plain error", "[program]") {
    const std::string script = R"(
        record() { echo '>a'; head -c "$1" /dev/zero | tr '\0' N; }
        ulimit -v 200000
        record 100000000 | "$PLASMOB" iea --cds -qj1 | cut -f 2
        record 300000000 | "$PLASMOB" iea --cds -qj1)";
    const RunResult result = run_script(script, ".");
    CHECK(result.out == "length\n100000000\n");
    CHECK(result.exit_code == 1);
    CHECK(holds(result.err, "out of memory"));
}
#endif
