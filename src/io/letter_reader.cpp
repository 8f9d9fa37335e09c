#include "plasmob/io/letter_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdint>

#include "plasmob/base/text.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/plain_letters.hpp"

namespace plasmob {
namespace {
enum class Kind : std::uint8_t { other, plain, ambiguous, amino_acid, gap, filler };

constexpr auto kinds = [] {
    std::array<Kind, 256> table{};
    const auto mark = [&](std::string_view bytes, Kind kind) {
        for (const char byte : bytes) table[byte] = kind;
    };
    mark("ACGTUNacgtun\n", Kind::plain);
    mark("RYKMSWBDHVXrykmswbdhvx?", Kind::ambiguous);
    mark("EFIJLOPQZefijlopqz", Kind::amino_acid);
    mark("-.~*", Kind::gap);
    mark(" \t\f\v0123456789", Kind::filler);
    return table;
}();

/// A stray letter is an unknown base, but three this close together are protein or prose: about a third of a
/// protein's letters are no nucleotide code.
constexpr std::size_t protein_span = 20;

class LetterReader {
public:
    LetterReader(LineReader& lines, LetterLayout layout, std::string_view id, BaseBuffer& bases)
        : lines_(lines), layout_(layout), id_(id), bases_(bases), start_(bases.size()) {}

    std::size_t read() {
        for (auto text = lines_.buffered(); !text.empty(); text = lines_.buffered()) {
            if (layout_ == LetterLayout::gfa) text = up_to_field_end(text);
            if (text.empty()) break;
            const bool used_all = read_letters(text);
            if (length() > limits::record_bases) {
                fail(fmt::format("is longer than the limit of {} bases; split it", limits::record_bases));
            }
            if (!used_all && !pass_other_byte()) break;
        }
        return length() + gaps_;
    }

private:
    [[nodiscard]] std::size_t length() const { return bases_.size() - start_; }

    static std::string_view up_to_field_end(std::string_view text) {
        text = text.substr(0, text.find('\n'));
        return text.substr(0, text.find('\t'));
    }

    /// False when it stopped at a byte that is no part of a sequence.
    bool read_letters(std::string_view text) {
        while (!text.empty()) {
            const PlainRun run = encode_plain_letters(text, bases_.room(text.size()));
            bases_.keep(run.bases);
            std::size_t used = run.bases + run.line_ends;
            if (used > 0) at_line_start_ = text[used - 1] == '\n';
            lines_.skip(used, run.line_ends);
            text.remove_prefix(used);

            for (used = 0; used < text.size() && read_rare_letter(text[used]);) ++used;
            lines_.skip(used, 0);
            text.remove_prefix(used);
            if (!text.empty() && kind_of(text.front()) == Kind::other) return false;
        }
        return true;
    }

    static Kind kind_of(char byte) { return kinds[static_cast<unsigned char>(byte)]; }

    bool read_rare_letter(char byte) {
        const Kind kind = kind_of(byte);
        if (kind == Kind::plain || kind == Kind::other) return false;
        if (kind == Kind::filler) return true;
        at_line_start_ = false;
        if (kind == Kind::amino_acid) count_amino_acid();
        // Older sequencers write a point for a base that they could not call.
        if (kind == Kind::gap && (byte != '.' || layout_ != LetterLayout::fastq)) {
            ++gaps_;
        } else {
            *bases_.room(1) = unknown_base;
            bases_.keep(1);
        }
        return true;
    }

    void count_amino_acid() {
        std::size_t& last_but_one = amino_acid_places_[amino_acids_ % 2];
        if (++amino_acids_ > 2 && length() - last_but_one < protein_span) {
            fail("holds protein sequence or other text; plasmob needs DNA or RNA");
        }
        last_but_one = length();
    }

    /// False when the byte ends the sequence.
    bool pass_other_byte() {
        const char byte = lines_.buffered().front();
        if (at_line_start_ && layout_ == LetterLayout::flat_file && byte == '/') return false;
        if (at_line_start_ && layout_ == LetterLayout::fastq) {
            if (byte == '+') return false;
            if (byte == '@')
                fail("has no '+' line and no qualities: it is cut short, or the file is not FASTQ");
        }
        if (layout_ == LetterLayout::fasta) {
            if (at_line_start_ && byte == '>') return false;
            if (at_line_start_ && (byte == ';' || byte == '#')) {
                skip_line(lines_);
                return true;
            }
            if (lines_.peek(byte_order_mark.size()) == byte_order_mark) {
                lines_.skip(byte_order_mark.size(), 0);
                return true;
            }
            if (byte == '>') fail("has '>' within a line; if files were joined, put a line end between them");
        }
        const bool printable = byte > ' ' && byte <= '~';
        fail(fmt::format("holds {}, which is no nucleotide code; remove it",
                         printable ? fmt::format("'{}'", byte)
                                   : fmt::format("the byte 0x{:02X}", static_cast<unsigned char>(byte))));
    }

    [[noreturn]] void fail(std::string_view cause) const {
        lines_.fail_ahead(fmt::format("record {} {}", excerpt(id_), cause));
    }

    LineReader& lines_;
    LetterLayout layout_;
    std::string_view id_;
    BaseBuffer& bases_;
    std::size_t start_;
    std::size_t gaps_ = 0;
    /// Blanks do not count.
    bool at_line_start_ = true;
    std::size_t amino_acids_ = 0;
    std::array<std::size_t, 2> amino_acid_places_{};
};
}  // namespace

std::size_t read_letters(LineReader& lines, LetterLayout layout, std::string_view id, BaseBuffer& bases) {
    return LetterReader(lines, layout, id, bases).read();
}

std::size_t skip_line(LineReader& lines) {
    std::size_t passed = 0;
    std::size_t length = 0;
    for (auto text = lines.buffered(); !text.empty(); text = lines.buffered()) {
        const std::string_view part = text.substr(0, text.find('\n'));
        std::size_t filled = part.size();
        while (filled > 0 && (part[filled - 1] == ' ' || part[filled - 1] == '\t')) --filled;
        if (filled > 0) length = passed + filled;
        if (part.size() < text.size()) {
            lines.skip(part.size() + 1, 1);
            break;
        }
        passed += part.size();
        lines.skip(part.size(), 0);
    }
    return length;
}
}  // namespace plasmob
