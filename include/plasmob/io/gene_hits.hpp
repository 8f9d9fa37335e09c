#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "plasmob/io/line_reader.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
/// The Sequence Ontology's terms. A replicon's probe is most often part of a gene, and no origin of
/// replication.
inline constexpr std::string_view replicon_feature_type = "nucleotide_match";
inline constexpr std::string_view orit_feature_type = "oriT";

/// A marker gene in the GFF3 file that `--genes` writes, with its escapes undone.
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

/// The same for a replicon or an oriT.
struct ListedSite {
    std::string id;
    std::string sample;
    /// Of the replicon, or of the oriT's relaxase family.
    std::string name;
    Interval place;
    bool reverse = false;
    bool orit = false;
    float identity = 0;
    float coverage = 0;
};

/// Nothing at the end of the file. Throws UserError for a line that `--genes` did not write.
[[nodiscard]] std::optional<std::variant<GeneHit, ListedSite>> next_gene_or_site(LineReader& lines);
/// The same, passing over the sites.
[[nodiscard]] std::optional<GeneHit> next_gene_hit(LineReader& lines);
}  // namespace plasmob
