#pragma once
#include <optional>
#include <string>

#include "plasmob/io/line_reader.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// A feature of the GFF3 file that `--genes` writes, with its escapes undone.
struct GeneHit {
    std::string id;
    std::string sample;
    std::string name;
    /// On a circular sequence it may reach past the end, and so round the origin.
    Interval place;
    bool reverse = false;
    float confidence = 0;
    std::string mpf;
    /// It runs through a frameshift or a stop.
    bool broken = false;
};

/// Nothing at the end of the file. Throws UserError for a line that `--genes` did not write.
[[nodiscard]] std::optional<GeneHit> next_gene_hit(LineReader& lines);
}  // namespace plasmob
