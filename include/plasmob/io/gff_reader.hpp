#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "plasmob/io/line_reader.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// One CDS line: a gene, or a part of one.
struct CodingPart {
    /// On a circular sequence it may reach past the end, and so round the origin.
    Interval span;
    /// The same for all parts of one gene.
    std::uint64_t gene = 0;
    std::size_t line_number = 0;
    /// NCBI's number of the genetic code, or 0 where the file states none.
    int code = 0;
    /// Bases before the first whole codon.
    std::uint8_t phase = 0;
    bool reverse = false;
    bool pseudo = false;
};

struct AnnotatedSequence {
    /// As the file spells it.
    std::string id;
    bool circular = false;
    /// In the order of the file.
    std::vector<CodingPart> parts;
};

/// The coding sequences of a GFF file.
struct Annotation {
    /// For messages.
    std::string file_name;
    std::vector<AnnotatedSequence> sequences;
    /// Places in `sequences`, by id with and without its percent escapes.
    std::unordered_map<std::string, std::size_t> places;
    /// Whether sequences follow the features.
    bool has_fasta = false;

    /// Null for a sequence that the file does not mention.
    [[nodiscard]] const AnnotatedSequence* find(std::string_view id) const;
};

/// Whether `lines` begins as a GFF file does. Takes no line from it.
[[nodiscard]] bool looks_like_gff(LineReader& lines);

/// Reads GFF3 as NCBI, Prokka, Bakta and Prodigal write it, or as a spreadsheet saves it again, and leaves
/// `lines` at the sequences, if any follow. Throws UserError.
[[nodiscard]] Annotation read_gff(LineReader& lines);
}  // namespace plasmob
