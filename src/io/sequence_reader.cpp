#include "plasmob/io/sequence_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/text.hpp"
#include "plasmob/io/foreign_formats.hpp"
#include "plasmob/io/header_marks.hpp"
#include "plasmob/io/letter_reader.hpp"
#include "plasmob/io/limits.hpp"

namespace plasmob {
namespace {
constexpr std::size_t batch_records = 2048;
/// Enough of a line to tell what it is.
constexpr std::size_t glimpse_bytes = 256;

std::string_view first_word(std::string_view header) {
    while (header.starts_with(' ') || header.starts_with('\t')) header.remove_prefix(1);
    header = header.substr(0, header.find(' '));
    return header.substr(0, header.find('\t'));
}

bool is_gfa_line(std::string_view line) {
    return line.size() >= 2 && line[0] >= 'A' && line[0] <= 'z' && line[1] == '\t';
}

/// A shorter line of such letters may well be a title.
bool is_bare_sequence(std::string_view line) {
    const auto letters = std::ranges::count_if(line, [](char letter) { return letter >= 'A'; });
    return letters >= 8 &&
           line.find_first_not_of("ACGTUNRYKMSWacgtunrykmsw-0123456789 \t") == std::string_view::npos;
}
}  // namespace

struct SequenceReader::State {
    LineReader lines;
    std::optional<SequenceFormat> format = {};
    /// Where each record of the batch ends in the two stores, which move as they grow.
    std::vector<std::pair<std::size_t, std::size_t>> ends = {};
    HeaderMarks marks = {};

    /// The start of the next line that is not blank, which is left unread; empty at the end of the file.
    std::string_view glimpse() {
        while (true) {
            const std::string_view text = lines.peek(glimpse_bytes);
            if (text.starts_with(byte_order_mark)) {
                lines.skip(byte_order_mark.size(), 0);
            } else if (text.starts_with('\n') || text.starts_with(' ') || text.starts_with('\t')) {
                lines.skip(1, text.starts_with('\n') ? 1 : 0);
            } else {
                return text.substr(0, text.find('\n'));
            }
        }
    }

    /// Passes titles and comments.
    SequenceFormat find_first_record() {
        std::size_t titles = 0;
        std::string first_title;
        for (auto line = glimpse(); !line.empty() && titles <= limits::title_lines; line = glimpse()) {
            if (const auto explanation = explain_text(line)) lines.fail_ahead(*explanation);
            if (line.starts_with('>')) return SequenceFormat::fasta;
            if (line.starts_with('@')) return SequenceFormat::fastq;
            if (is_gfa_line(line) && std::string_view("HSLPWJCE").find(line[0]) != std::string_view::npos) {
                return SequenceFormat::gfa;
            }
            if (is_bare_sequence(line)) {
                lines.fail_ahead("found sequence without a header; put a line such as '>name' above it");
            }
            if (!line.starts_with(';') && titles++ == 0) first_title = excerpt(line);
            skip_line(lines);
        }
        if (titles == 0) return SequenceFormat::fasta;
        lines.fail(fmt::format("found no FASTA, FASTQ or GFA record up to here; the file starts with {}",
                               first_title));
    }

    /// The rest of the line, valid until the next read.
    std::string_view read_header() {
        std::size_t length = lines.buffered().substr(0, limits::header_bytes).find('\n');
        if (length == std::string_view::npos) length = find_within_header("\n");
        const std::string_view line = lines.buffered().substr(0, length);
        lines.skip(length + 1, 1);
        return line;
    }

    /// The distance to the first of `stops`, among which is the line end.
    std::size_t find_within_header(std::string_view stops) {
        for (std::size_t reach = glimpse_bytes;; reach *= 2) {
            const std::size_t length = lines.peek(reach + 1).find_first_of(stops);
            if (length != std::string_view::npos) return length;
            if (reach >= limits::header_bytes) {
                lines.fail_ahead(
                    fmt::format("the header is longer than the limit of {} MiB; are line ends missing?",
                                limits::header_bytes >> 20));
            }
        }
    }

    static std::string_view store_id(RecordBatch& batch, std::string_view id) {
        batch.id_storage += id;
        return std::string_view(batch.id_storage).substr(batch.id_storage.size() - id.size());
    }

    std::string_view store_header(RecordBatch& batch) {
        const std::string_view header = trim(read_header().substr(1));
        marks = read_header_marks(header);
        return store_id(batch, first_word(header));
    }

    bool read_fasta(RecordBatch& batch) {
        if (lines.buffered().empty()) return false;
        const auto id = store_header(batch);
        read_letters(lines, SequenceFormat::fasta, id, batch.base_storage);
        return true;
    }

    bool read_fastq(RecordBatch& batch) {
        const std::string_view start = lines.buffered().starts_with('@') ? "@" : glimpse();
        if (start.empty()) return false;
        if (!start.starts_with('@')) {
            lines.fail_ahead(
                fmt::format("expected a FASTQ header, which starts with '@', but found {}", excerpt(start)));
        }
        const auto id = store_header(batch);
        const std::size_t letters = read_letters(lines, SequenceFormat::fastq, id, batch.base_storage);
        const auto fail = [&](std::string_view cause) {
            lines.fail(fmt::format("record {} {}; the file is cut short or damaged", excerpt(id), cause));
        };

        if (lines.buffered().empty()) fail("ends before its qualities");
        const std::string_view repeated = first_word(read_header().substr(1));
        if (!repeated.empty() && repeated != id)
            fail(fmt::format("has the '+' line of {}", excerpt(repeated)));
        std::size_t qualities = 0;
        while (qualities < letters && !lines.buffered().empty()) qualities += skip_line(lines);
        if (qualities != letters) fail(fmt::format("has {} bases but not as many qualities", letters));
        return true;
    }

    bool read_gfa(RecordBatch& batch) {
        auto line = glimpse();
        for (; !line.starts_with("S\t"); line = glimpse()) {
            if (line.empty()) return false;
            if (!is_gfa_line(line) && !line.starts_with('#') && line != "H") {
                lines.fail_ahead(fmt::format("expected a GFA line, but found {}", excerpt(line)));
            }
            skip_line(lines);
        }
        lines.skip(2, 0);
        const std::size_t length = find_within_header("\t\n");
        const auto id = store_id(batch, first_word(lines.buffered().substr(0, length)));
        if (lines.buffered()[length] != '\t') {
            lines.fail_ahead(
                fmt::format("segment {} has no sequence; the file is cut short or damaged", excerpt(id)));
        }
        lines.skip(length + 1, 0);
        // GFA 2 puts the length before the sequence.
        const std::string_view field = lines.peek(glimpse_bytes);
        const std::size_t digits = field.find_first_not_of("0123456789");
        if (digits > 0 && digits < field.size() && field[digits] == '\t') lines.skip(digits + 1, 0);
        read_letters(lines, SequenceFormat::gfa, id, batch.base_storage);
        skip_line(lines);
        return true;
    }

    bool read_record(RecordBatch& batch) {
        if (!format) format = find_first_record();
        if (format == SequenceFormat::fasta) return read_fasta(batch);
        return format == SequenceFormat::fastq ? read_fastq(batch) : read_gfa(batch);
    }
};

SequenceReader::SequenceReader(LineReader lines) : state_(std::make_unique<State>(State{std::move(lines)})) {}
SequenceReader::~SequenceReader() = default;

bool SequenceReader::read(RecordBatch& batch, std::size_t batch_bases) {
    batch.records.clear();
    batch.id_storage.clear();
    batch.base_storage.clear();
    auto& ends = state_->ends;
    ends.clear();
    while (ends.size() < batch_records && batch.id_storage.size() + batch.base_storage.size() < batch_bases &&
           state_->read_record(batch)) {
        const std::size_t bases = batch.base_storage.size() - (ends.empty() ? 0 : ends.back().second);
        state_->marks.describe(batch.records.emplace_back(), bases);
        ends.emplace_back(batch.id_storage.size(), batch.base_storage.size());
    }
    std::size_t id_start = 0;
    std::size_t base_start = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const auto [id_end, base_end] = ends[i];
        batch.records[i].id = {batch.id_storage.data() + id_start, id_end - id_start};
        batch.records[i].bases = {batch.base_storage.data() + base_start, base_end - base_start};
        id_start = id_end;
        base_start = base_end;
    }
    return !ends.empty();
}

const LineReader& SequenceReader::source() const {
    return state_->lines;
}
}  // namespace plasmob
