#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plasmob/bin/bin_list.hpp"

namespace plasmob {
/// Where a bin table keeps what.
struct TableLayout {
    enum class Contigs {
        one_a_row,
        /// Comma-separated in one cell.
        listed,
        /// PlasBin-flow: `id:copies,id:copies` in the last cell, whatever the header says.
        listed_with_copies
    };

    /// Empty for a headerless table.
    std::vector<std::string> header;
    /// The rows start with R's row names, for which an empty name has been put before the header.
    bool row_names = false;
    /// The row after the header, or else after the titles.
    std::size_t first_row = 0;
    std::size_t contig = 0;
    std::size_t bin = 1;
    std::optional<std::size_t> sample;
    /// MOB-recon's column that tells chromosome from plasmid.
    std::optional<std::size_t> molecule;
    Contigs contigs = Contigs::one_a_row;
    /// False if the table has just these two columns, and nothing tells which is which.
    bool columns_known = true;
    bool metabat_header = false;
};

/// Whether a row at the top of a table is a comment, or too short to give a contig a bin.
[[nodiscard]] bool is_title(const std::vector<std::string>& row);

/// Tells the layout from the table's first rows. Throws UserError, naming `source`, when they leave it open.
[[nodiscard]] TableLayout find_layout(std::span<const std::vector<std::string>> rows,
                                      const BinColumns& columns, const std::string& source);
}  // namespace plasmob
