#pragma once
#include <cstddef>
#include <string_view>

#include "plasmob/io/base_buffer.hpp"
#include "plasmob/io/line_reader.hpp"

namespace plasmob {
enum class LetterLayout { fasta, fastq, gfa, flat_file };

/// Appends the bases of the record `id` to `bases`, without ever holding a line whole. Stops before what ends
/// a sequence in `layout`: a line that starts with `>` (FASTA), `+` (FASTQ) or `/` (GenBank and EMBL), a tab
/// or line end (GFA), or the end of the file. Returns the number of bases and gaps. Throws UserError for what
/// is not nucleotide sequence.
std::size_t read_letters(LineReader& lines, LetterLayout layout, std::string_view id, BaseBuffer& bases);

/// Passes the rest of the line, however long, and returns its length without blanks at its end.
std::size_t skip_line(LineReader& lines);
}  // namespace plasmob
