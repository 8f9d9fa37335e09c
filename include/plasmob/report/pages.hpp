#pragma once
#include <string>
#include <string_view>

#include "plasmob/report/summary.hpp"

namespace plasmob {
/// One HTML page that needs no other file. Bytes in names that are not UTF-8 show as U+FFFD.
[[nodiscard]] std::string html_page(const Summary& summary, std::string_view title);

/// MultiQC custom content, as JSON: a table that counts each sample's calls by class.
[[nodiscard]] std::string multiqc_content(const Summary& summary);

/// The page with its styles and scripts, built in from src/report/page; it holds `data_mark` once.
extern const std::string_view page_template;
inline constexpr std::string_view data_mark = "REPORT_DATA";
}  // namespace plasmob
