#include "plasmob/io/flat_file_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "plasmob/base/text.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/letter_reader.hpp"

namespace plasmob {
namespace {
constexpr std::string_view cut_short = "does not end in '//'; the file is cut short or damaged";
constexpr std::string_view no_sequence = "has no sequence; download it again with its sequence, or as FASTA";

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t;"));
        if (!word.empty()) words.push_back(word);
        line.remove_prefix(std::min(line.size(), word.size() + 1));
    }
    return words;
}
}  // namespace

bool FlatFileParser::read(RecordBatch& batch, Record& record) {
    if (glimpse(lines_).empty()) return false;
    Preamble preamble = read_preamble();
    const std::size_t letters =
        read_letters(lines_, LetterLayout::flat_file, preamble.name, batch.base_storage);
    if (!trim(lines_.next().value_or("")).starts_with("//")) fail(preamble, cut_short);
    if (letters == 0 && preamble.length != 0) fail(preamble, no_sequence);
    if (preamble.length && letters != preamble.length) {
        fail(preamble, fmt::format("has {} bases, but its first line says {}; the file is damaged", letters,
                                   *preamble.length));
    }
    // Prokka lets a long name run into the length.
    const std::string length = std::to_string(letters);
    if (!preamble.length && preamble.name.size() > length.size() && preamble.name.ends_with(length))
        preamble.name.resize(preamble.name.size() - length.size());

    const std::string_view id =
        store_id(batch, preamble.accession.empty() ? preamble.name : preamble.accession);
    record.topology = preamble.topology;
    if (features_ == CodingFeatures::read) {
        auto annotation = std::make_shared<AnnotatedSequence>();
        annotation->id = id;
        annotation->circular = record.topology == Topology::circular;
        annotation->parts = preamble.features.coding_parts(annotation->circular ? letters : 0, lines_.name());
        record.annotation = annotation.get();
        batch.annotation_storage.push_back(std::move(annotation));
    }
    return true;
}

FlatFileParser::Preamble FlatFileParser::read_preamble() {
    Preamble preamble;
    std::string_view line = read_header_line(lines_);
    read_first_line(line, preamble);
    while (!read_line(line, preamble)) {
        const auto next = lines_.next();
        if (!next || (next->starts_with(first_keyword_) && first_word(*next) == first_keyword_))
            fail(preamble, cut_short);
        line = *next;
        if (line.starts_with("//")) fail(preamble, no_sequence);
    }
    return preamble;
}

// By words, since writers put them in whatever columns.
void FlatFileParser::read_first_line(std::string_view line, Preamble& preamble) const {
    const auto words = words_of(line);
    if (words.size() < 2 || words[0] != first_keyword_) {
        lines_.fail(fmt::format("expected a line with {} and a name, to start a record, but found {}",
                                first_keyword_, excerpt(line)));
    }
    preamble.name = words[1];
    for (std::size_t i = 2; i < words.size(); ++i) {
        const auto is = [&](std::string_view word) { return equal_ignoring_case(words[i], word); };
        if (is("aa") || is("aa.")) fail(preamble, "holds protein sequence; plasmob needs DNA or RNA");
        if ((is("bp") || is("bp.")) && i > 2) preamble.length = parse_number<std::size_t>(words[i - 1]);
        if (is("circular")) preamble.topology = Topology::circular;
        if (is("linear")) preamble.topology = Topology::linear;
    }
}

void FlatFileParser::read_feature_line(std::string_view line, Preamble& preamble) const {
    if (features_ == CodingFeatures::read) preamble.features.read_line(line, lines_);
}

std::string_view FlatFileParser::accession_in(std::string_view line) {
    const auto words = words_of(line);
    const bool stated = words.size() > 1 && words[1] != "unknown" && words[1].find_first_of(".<") != 0;
    return stated ? words[1] : "";
}

void FlatFileParser::fail(const Preamble& preamble, std::string_view cause) const {
    lines_.fail(fmt::format("record {} {}", excerpt(preamble.name), cause));
}
}  // namespace plasmob
