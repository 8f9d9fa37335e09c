#include "plasmob/io/sequence_reader.hpp"

#include "plasmob/io/decompressor.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/plain_letters.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/run.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;
using namespace std::string_literals;

namespace {
/// `id=BASES ` for each record.
std::string records_in(std::string_view bytes) {
    const TempFolder folder;
    SequenceReader reader{LineReader(folder.write("input", bytes))};
    std::string records;
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records)
            records += std::string(record.id) + '=' + decode(record.bases) + ' ';
    }
    return records;
}

std::string refusal(std::string_view bytes) {
    return refusal_of([&] { records_in(bytes); });
}

std::string compressed(const std::string& tool, std::string_view bytes) {
    const TempFolder folder;
    if (tool == "bgzf") {
        OutputFile file(folder.path("out.gz"));
        file.write(bytes);
        file.commit();
        return folder.read("out.gz");
    }
    folder.write("plain", bytes);
    const RunResult result = run_script(tool + " -1 -c plain", folder.path());
    REQUIRE(result.exit_code == 0);
    return result.out;
}

/// Writes records in one randomly chosen style of one format.
class Styler {
public:
    explicit Styler(Random& random) : random_(random) {}

    std::string record(const std::string& id, const std::string& letters) {
        if (format_ == 0)
            return "S\t" + id + '\t' + (letters.empty() ? "*" : respell(letters)) + "\tdp:f:1" + end_;
        if (format_ == 1) {
            std::string qualities(letters.size(), 'I');
            for (char& quality : qualities) quality = "@+>I"[random_.below(4)];
            return '@' + id + " x" + end_ + wrap(respell(letters), "") + '+' + end_ + wrap(qualities, "");
        }
        return '>' + id + "\tx y" + end_ + wrap(respell(letters), format_ == 2 ? "" : " 61 -") + end_;
    }

private:
    std::string respell(std::string letters) {
        for (char& letter : letters) {
            if (random_.below(4) != 0) continue;
            if (letter == 'T') letter = 'U';
            if (letter == 'N') letter = "RYKMSWBDHVX"[random_.below(11)];
            if (random_.below(2) == 0) letter += 'a' - 'A';
        }
        return letters;
    }

    [[nodiscard]] std::string wrap(const std::string& text, const std::string& tail) const {
        std::string lines;
        for (std::size_t start = 0; start < text.size(); start += width_)
            lines.append(text, start, width_).append(tail).append(end_);
        return lines;
    }

    Random& random_;
    std::size_t format_ = random_.below(4);
    std::size_t width_ = std::array<std::size_t, 5>{1, 60, 64, 4093, 1 << 30}[random_.below(5)];
    std::string end_ = std::array{"\n", "\r\n", "\r"}[random_.below(3)];
};
}  // namespace

TEST_CASE("ordinary oddities give the records of the clean file", "[io]") {
    const std::string text =
        GENERATE(">a\nACGT\n>b\nGGN\n", ">a\nACGT\n>b\nGGN", ">a one\r\nAC\r\nGT\r\n>b\ttwo\r\nGGN\r\n",
                 ">a\rACGT\r>b\rGGN\r", ">a\r\r\nACGT\r\r\n>b\r\r\nGGN",
                 "\xEF\xBB\xBF>a\nACGT\n\xEF\xBB\xBF>b\nGGN\n", "\n\n>a\n\nAC\n \nGT\n\n>b\nGGN\n\n",
                 ">a\n  1 AC GT 4\n>b\n1\tGGN \n", "My contigs\n;note\n>a\n;>note\nACGT\n# note\n>b\nGGN\n",
                 ">a\nacgu\n>b\nGgr\n", ">a\n-AC..GT~\n>b\nGGZ*\n", " > a\nACGT\n  >b\nGGN\n",
                 "@a\nACGT\n+a\n@III\n\n@b x\nGG\n.\n+b x\n+I \nI",
                 "H\tVN:Z:1.0\n# note\nS\ta\tACGT\tLN:i:4\nL\ta\t+\tb\t-\t0M\nS\tb\tGGN\n",
                 "S\ta\t4\tACGT\nS\tb\t3\tGGN\tRC:i:1");
    CAPTURE(text);
    CHECK(records_in(text) == "a=ACGT b=GGN ");
}

TEST_CASE("empty input, records and names are kept", "[io]") {
    for (const auto* text : {"", "\n", " \r\n", "\xEF\xBB\xBF", ";note\n"}) CHECK(records_in(text).empty());
    CHECK(records_in(">\nA\n>b\n>\n>b") == "=A b= = b= ");
    CHECK(records_in("@a\n\n+\n\n@\nA\n+\nI\n") == "a= =A ");
    CHECK(records_in("S\ta\t*\tLN:i:9\n") == "a= ");
    CHECK(records_in(">\"a|1\",\xC3\xA9\xFF>\nA\n") == "\"a|1\",\xC3\xA9\xFF>=A ");
}

TEST_CASE("what is not a sound sequence file is refused with its line and cause", "[io]") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {">ok\nACGT\n>p\nMKTAYIAKQRQISFVKSHFSRQ\n", "input:4: record 'p' holds protein"},
        {">a\nACGT\nSecond sample file\n>b\nACGT\n",
         "input:3: record 'a' holds protein sequence or other text"},
        {">a\nAC\nGT>b\nAC\n", "input:3: record 'a' has '>' within a line"},
        {">a\nAC\n@b\nAC\n+\nII\n", "input:3: record 'a' holds '@'"},
        {">a\nAC\xE2\x80\x93GT\n", "the byte 0xE2"},
        {">a\nACGT\n\0\0\0"s, "input:3: found a zero byte"},
        {"ACGTACGTACGT\n>b\nACGT\n", "input:1: found sequence without a header"},
        {"Just prose.\n", "no FASTA, FASTQ, GFA, GenBank or EMBL record"},
        {"@a\nACGT\n", "'a' ends before its qualities"},
        {"@a\nACGT\n+\nIII", "'a' has 4 bases but not as many qualities"},
        {"@a\nACGT\n+\nIIIII\n", "'a' has 4 bases but not as many qualities"},
        {"@a\nACGT\n@b\nACGT\n+\nIIII\n", "'a' has no '+' line"},
        {"@a\nACGT\n+b\nIIII\n", "has the '+' line of 'b'"},
        {"@a\nA\n+\nI\n>b\nA\n", "input:5: expected a FASTQ header"},
        {"S\ta\tAC\nS\tb\n", "input:2: segment 'b' has no sequence"},
        {"S\ta\tAC\nGT\n", "input:2: expected a GFA line"},
        {"@HD\tVN:1.6\n", "SAM"},
        {"##gff-version 3\n", "GFF"},
        {"\xFF\xFE>\0a\0"s, "UTF-16"},
        {"PK\x03\x04", "zip"},
    }));
    const std::string message = refusal(text);
    const bool named = holds(message, cause);
    INFO(message);
    CHECK(named);
}

TEST_CASE("headers and lines past their limits are refused", "[io]") {
    const std::string id(limits::header_bytes - 1, 'x');
    CHECK((records_in('>' + id + "\nA\n") == id + "=A "));
    CHECK(holds(refusal('>' + id + "xx\nA\n"), "limit of 1 MiB"));
    const TempFolder folder;
    LineReader lines(folder.write("line", std::string(limits::line_bytes + (1 << 20), 'x')));
    CHECK(holds(refusal_of([&] { (void)lines.next(); }), "limit of 64 MiB"));
}

TEST_CASE("format, wrapping, line ends and spelling change no record", "[io][property]") {
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        Random random(Catch::rngSeed(), trial);
        Styler styler(random);
        std::string text;
        std::string expected;
        // Longer than a chunk of the line reader, so that every kind of line comes to straddle two.
        const std::size_t longest = trial % 6 == 0 ? 300'000 : 40;
        for (int record = 0; text.size() < 280'000; ++record) {
            const std::string id = std::to_string(record);
            const std::string letters = random_dna(random, random.below(longest), 0.02);
            text += styler.record(id, letters);
            expected.append(id).append("=").append(letters).append(" ");
        }
        CAPTURE(Catch::rngSeed(), trial);
        REQUIRE((records_in(text) == expected));
    }
}

TEST_CASE("the vector encoder stops at the same bytes as the obvious loop on every target",
          "[io][property]") {
    on_every_target([] {
        Random random(Catch::rngSeed());
        for (int byte = 0; byte < 256 * 8; ++byte) {
            std::string text(random.between(1, 200), ' ');
            for (char& letter : text) letter = "ACGTUNacgtun\n"[random.below(random.below(5) == 0 ? 13 : 12)];
            random.pick(text) = static_cast<char>(byte);
            std::string plain = text.substr(0, text.find_first_not_of("ACGTUNacgtun\n"));
            const std::size_t line_ends = std::erase(plain, '\n');
            Sequence bases(text.size());
            const PlainRun run = encode_plain_letters(text, bases.data());
            bases.resize(run.bases);
            CAPTURE(text);
            REQUIRE((bases == encode(plain) && run.line_ends == line_ends));
        }
    });
}

TEST_CASE("compressed files are known by content, and refused when cut or damaged", "[io]") {
    const std::string tool = GENERATE("gzip", "bgzf", "bzip2", "xz", "zstd");
    CAPTURE(tool);
    Random random(1);
    const std::string letters = random_dna(random, 400'000);
    const std::string large = compressed(tool, ">a\n" + letters + '\n');
    const std::string small = compressed(tool, ">b\nACGTTGCA\n");
    const std::string empty = compressed(tool, "");
    CHECK((records_in(small + empty + large + small) == "b=ACGTTGCA a=" + letters + " b=ACGTTGCA "));
    CHECK(records_in(empty).empty());
    CHECK(holds(refusal(compressed(tool, "BAM\x01")), "BAM"));

    for (std::size_t size = 1; size < small.size(); ++size) {
        CAPTURE(size);
        CHECK_FALSE(refusal(small.substr(0, size)).empty());
        CHECK_FALSE(refusal(small + small.substr(0, size)).empty());
    }
    for (int trial = 0; trial < 5; ++trial) {
        const std::size_t place = random.between(100, large.size() - 100);
        CAPTURE(place);
        CHECK(holds(refusal(large.substr(0, place)), "cut short"));
        std::string damaged = large;
        damaged[place] ^= 0x55;
        const std::string message = refusal(damaged);
        INFO(message);
        CHECK(holds(message, "damaged"));
    }
}

TEST_CASE("gzip and BGZF members may be mixed", "[io]") {
    const std::string gzip = compressed("gzip", ">a\nAC\n");
    const std::string bgzf = compressed("bgzf", ">b\nGT\n");
    CHECK(records_in(gzip + bgzf) == "a=AC b=GT ");
    CHECK(records_in(bgzf + gzip) == "b=GT a=AC ");
    CHECK(records_in(gzip + std::string(700, '\0')) == "a=AC ");
    CHECK(holds(refusal(gzip + "and then other bytes"), "damaged"));
    constexpr std::size_t end_marker = 28;
    CHECK(holds(refusal(gzip + bgzf.substr(0, bgzf.size() - end_marker)), "BGZF data is cut short"));
}

TEST_CASE("damaged gzip never leaves more input than it was given", "[io][property]") {
    Random random(2);
    const std::string packed = compressed("gzip", random_dna(random, 300));
    std::string unpacked(1 << 17, '\0');
    int refused = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string stored = packed.substr(0, random.between(20, packed.size()));
        stored[random.between(10, stored.size() - 1)] = static_cast<char>(random.below(256));
        std::span<char> input = stored;
        std::span<char> output = unpacked;
        const auto gzip = decompressor_for(packed);
        REQUIRE(gzip->step(input, output) == Decompressor::Status::running);
        refused += gzip->step(input, output) == Decompressor::Status::damaged ? 1 : 0;
        CAPTURE(trial);
        REQUIRE(input.size() <= stored.size());
    }
    CHECK(refused > 0);
}

TEST_CASE("gzip gives the same however its input and output are cut up", "[io][property]") {
    Random random(Catch::rngSeed());
    const std::string text = random_dna(random, 3000) + std::string(900, 'N');
    // Its header has an extra field, a name and a comment.
    const std::string with_fields = "\x1f\x8b\x08\x1c\0\0\0\0\0\x03\x05\0RA\x01\0?name\0a comment\0"s +
                                    "\xab\0\0\x83\x16\xdc\x8c\x01\0\0\0"s;
    const std::string packed = compressed("gzip", text) + compressed("bgzf", text) + with_fields;
    for (std::size_t most = 1; most < 300; ++most) {
        std::string stored = packed;
        std::string unpacked(2 * text.size() + 2, '\0');
        std::span<char> unread = stored;
        std::span<char> unwritten = unpacked;
        const auto gzip = decompressor_for(packed);
        auto status = Decompressor::Status::running;
        for (int step = 0; step < 100'000 && (!unread.empty() || status == Decompressor::Status::running);
             ++step) {
            auto input = unread.first(std::min(unread.size(), random.between(1, most)));
            auto output = unwritten.first(std::min(unwritten.size(), random.between(1, most)));
            status = gzip->step(input, output);
            unread = unread.subspan(input.data() - unread.data());
            unwritten = unwritten.subspan(output.data() - unwritten.data());
            if (status == Decompressor::Status::damaged) FAIL("damaged with pieces of up to " << most);
        }
        REQUIRE((status == Decompressor::Status::ended && unpacked == text + text + "x" + '\0'));
    }
}
