#include "plasmob/calls/genes.hpp"

#include "plasmob/base/text.hpp"

namespace plasmob {
std::optional<Gene> parse_gene(std::string_view name) {
    for (std::size_t gene = 0; gene < gene_count; ++gene) {
        if (equal_ignoring_case(name, gene_names[gene])) return static_cast<Gene>(gene);
    }
    return std::nullopt;
}
}  // namespace plasmob
