#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/io/gff_reader.hpp"
#include "plasmob/io/line_reader.hpp"

namespace plasmob {
/// Gathers the CDS features of one GenBank or EMBL record. Every member may throw UserError.
class CdsCollector {
public:
    /// `line` is the one that `lines` last gave, less EMBL's `FT`.
    void read_line(std::string_view line, const LineReader& lines);

    /// The parts of each gene follow each other in reading order. A gene that lies partly in another record
    /// counts as a pseudogene, and so is left out. `circle_length` is 0 for a linear record.
    [[nodiscard]] std::vector<CodingPart> coding_parts(std::size_t circle_length,
                                                       const std::string& file_name) const;

private:
    struct Gene {
        std::string location;
        /// All but the span and the strand.
        CodingPart properties;
    };
    enum class Within { other_feature, location, qualifiers, quotes };

    void read_qualifier(std::string_view text, const LineReader& lines);

    std::vector<Gene> genes_;
    Within within_ = Within::other_feature;
};
}  // namespace plasmob
