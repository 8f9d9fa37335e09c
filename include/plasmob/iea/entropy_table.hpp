#pragma once
#include <cstddef>
#include <string>
#include <string_view>

#include "plasmob/iea/codon_usage.hpp"
#include "plasmob/io/table_writer.hpp"

namespace plasmob {
inline constexpr int entropy_decimals = 4;

/// What one row of `iea` describes: a record, or a whole file.
struct UsageRow {
    std::string_view id;
    std::string_view sample;
    /// In bases.
    std::size_t length = 0;
    CodonUsage usage;
};

[[nodiscard]] std::string entropy_header();
void write_entropy_row(const UsageRow& row, TableWriter& table);

/// `id`, the codons from AAA to TTT, and `sample`.
[[nodiscard]] std::string counts_header();
void write_counts_row(const UsageRow& row, TableWriter& table);
}  // namespace plasmob
