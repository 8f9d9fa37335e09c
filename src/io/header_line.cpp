#include "plasmob/io/header_line.hpp"

#include <fmt/core.h>

#include "plasmob/io/limits.hpp"

namespace plasmob {
std::string_view glimpse(LineReader& lines) {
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

std::string_view read_header_line(LineReader& lines) {
    std::size_t length = lines.buffered().substr(0, limits::header_bytes).find('\n');
    if (length == std::string_view::npos) length = find_within_header(lines, "\n");
    const std::string_view line = lines.buffered().substr(0, length);
    lines.skip(length + 1, 1);
    return line;
}

std::size_t find_within_header(LineReader& lines, std::string_view stops) {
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

std::string_view first_word(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    text = text.substr(0, text.find(' '));
    return text.substr(0, text.find('\t'));
}

std::string_view store_id(RecordBatch& batch, std::string_view id) {
    batch.id_storage += id;
    return std::string_view(batch.id_storage).substr(batch.id_storage.size() - id.size());
}
}  // namespace plasmob
