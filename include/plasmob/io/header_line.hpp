#pragma once
#include <cstddef>
#include <string_view>

#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/record.hpp"

/// What the parsers of sequence formats share. Views of the file are valid until the next read.
namespace plasmob {
/// Enough of a line to tell what it is.
inline constexpr std::size_t glimpse_bytes = 256;

/// The start of the next line that is not blank, which is left unread; empty at the end of the file.
[[nodiscard]] std::string_view glimpse(LineReader& lines);

/// The rest of the line. Throws UserError past limits::header_bytes.
[[nodiscard]] std::string_view read_header_line(LineReader& lines);

/// The distance to the first of `stops`, among which is the line end. Throws as read_header_line does.
[[nodiscard]] std::size_t find_within_header(LineReader& lines, std::string_view stops);

[[nodiscard]] std::string_view first_word(std::string_view text);

/// Returns the copy, which is valid until the next is stored.
std::string_view store_id(RecordBatch& batch, std::string_view id);
}  // namespace plasmob
