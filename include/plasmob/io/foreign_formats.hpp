#pragma once
#include <optional>
#include <string_view>

namespace plasmob {
/// What a file that starts with `start` is and what to do with it, if no reader here can take it: BAM, a
/// workbook, UTF-16 and so on.
[[nodiscard]] std::optional<std::string_view> explain_binary(std::string_view start);

/// The same for text that is no sequence file, from a line above any record: SAM, VCF and so on.
[[nodiscard]] std::optional<std::string_view> explain_text(std::string_view line);
}  // namespace plasmob
