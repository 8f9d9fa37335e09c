#include "plasmob/io/sequence_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/text.hpp"
#include "plasmob/io/foreign_formats.hpp"
#include "plasmob/io/gff_line.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/letter_reader.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
namespace {
constexpr std::size_t batch_records = 2048;

/// As SPAdes and MEGAHIT write it. A semicolon alone would also match USEARCH's `>a;size=3;`.
bool is_at_fastg_header(LineReader& lines) {
    const std::size_t length = find_within_header(lines, "\n");
    const std::string_view header = trim(lines.buffered().substr(1, length - 1));
    return (header.starts_with("EDGE_") || header.starts_with("NODE_")) && header.ends_with(';') &&
           header.find_first_of("= \t") == std::string_view::npos;
}

bool is_gff_line(std::string_view line) {
    if (strip_padding(line).starts_with("##gff-version")) return true;
    const auto feature = line.starts_with('#') ? std::nullopt : parse_gff_feature(line);
    return feature && (feature->strand == "+" || feature->strand == "-" || feature->strand == ".");
}

bool is_gfa_line(std::string_view line) {
    return line.size() >= 2 && line.find_first_of("HSLPWJCE") == 0 && line[1] == '\t';
}

bool is_locus_line(std::string_view line) {
    return line.starts_with("LOCUS  ") || (first_word(line) == "LOCUS" && line.contains("bp"));
}

/// A shorter line of such letters may well be a title.
bool is_bare_sequence(std::string_view line) {
    const auto letters = std::ranges::count_if(line, [](char letter) { return letter >= 'A'; });
    return letters >= 8 &&
           line.find_first_not_of("ACGTUNRYKMSWacgtunrykmsw-0123456789 \t") == std::string_view::npos;
}

/// Passes titles and comments, up to a line that shows the format.
std::unique_ptr<RecordParser> choose_parser(LineReader& lines, CodingFeatures features,
                                            const LinkSink& links) {
    std::size_t titles = 0;
    std::string first_title;
    bool declared_fastg = false;
    for (auto line = glimpse(lines); !line.empty() && titles <= limits::title_lines; line = glimpse(lines)) {
        if (const auto explanation = explain_text(line)) lines.fail_ahead(*explanation);
        if (line.starts_with('>'))
            return declared_fastg || is_at_fastg_header(lines) ? fastg_parser(lines, links)
                                                               : fasta_parser(lines);
        if (line.starts_with('@')) return fastq_parser(lines);
        if (is_gff_line(line)) return gff_parser(lines);
        if (is_gfa_line(line)) return gfa_parser(lines, links);
        if (is_locus_line(line)) return genbank_parser(lines, features);
        if (line.starts_with("ID   ")) return embl_parser(lines, features);
        if (is_bare_sequence(line))
            lines.fail_ahead("found sequence without a header; put a line such as '>name' above it");
        if (line.starts_with("#FASTG")) declared_fastg = true;
        if (!line.starts_with(';') && titles++ == 0) first_title = excerpt(line);
        skip_line(lines);
    }
    if (titles == 0) return fasta_parser(lines);
    lines.fail(
        fmt::format("found no FASTA, FASTQ, GFA, GenBank or EMBL record up to here; the file starts with {}",
                    first_title));
}
}  // namespace

struct SequenceReader::State {
    LineReader lines;
    CodingFeatures features;
    LinkSink links;
    std::unique_ptr<RecordParser> parser = {};
    /// Where each record of the batch ends in the two stores, which move as they grow.
    std::vector<std::pair<std::size_t, std::size_t>> ends = {};
};

SequenceReader::SequenceReader(LineReader lines, CodingFeatures features, LinkSink links)
    : state_(std::make_unique<State>(State{std::move(lines), features, std::move(links)})) {}
SequenceReader::~SequenceReader() = default;

bool SequenceReader::read(RecordBatch& batch, std::size_t batch_bases) {
    if (!state_->parser) state_->parser = choose_parser(state_->lines, state_->features, state_->links);
    batch.records.clear();
    batch.id_storage.clear();
    batch.base_storage.clear();
    batch.annotation_storage.clear();
    auto& ends = state_->ends;
    ends.clear();
    while (ends.size() < batch_records && batch.id_storage.size() + batch.base_storage.size() < batch_bases) {
        Record record;
        if (!state_->parser->read(batch, record)) break;
        batch.records.push_back(record);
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
