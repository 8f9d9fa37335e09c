#include "plasmob/scoring/gene_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "plasmob/io/gff_line.hpp"

namespace plasmob {
void append_gene_rows(std::string& rows, std::string_view id, std::size_t length,
                      std::span<const MarkerHit> hits, std::string_view sample) {
    if (hits.empty()) return;
    std::vector<MarkerHit> ordered(hits.begin(), hits.end());
    std::ranges::stable_sort(ordered, {}, [](const MarkerHit& hit) { return hit.place.begin; });
    const std::string name = gff_escaped_id(id);
    const std::string id_value = gff_escaped_value(id);
    // The format lets a feature end past its sequence only if a region says that the sequence is circular.
    if (std::ranges::any_of(hits, [&](const MarkerHit& hit) { return hit.place.end > length; })) {
        rows += fmt::format("{}\tplasmob\tregion\t1\t{}\t.\t+\t.\tID={};Is_circular=true\n", name, length,
                            id_value);
    }
    std::size_t number = 0;
    for (const MarkerHit& hit : ordered) {
        rows += fmt::format("{}\tplasmob\tprotein_match\t{}\t{}\t{:.1f}\t{}\t.\t", name, hit.place.begin + 1,
                            hit.place.end, hit.bits, hit.reverse ? '-' : '+');
        // A number comes last, since readers take quotes and spaces at the end of a line for padding.
        rows += fmt::format(
            "ID={0}:{1}:{2};Name={3};sample={0};reference={4};{9}{10}identity={5:.3f};coverage={6:.3f};"
            "evalue={7:.1e};confidence={8:.2f}\n",
            gff_escaped_value(sample), id_value, ++number, name_of(hit.marker.gene),
            gff_escaped_value(hit.target.name), hit.identity(), hit.coverage(), hit.e_value,
            hit.marker.confidence,
            hit.target.mpf.empty() ? "" : fmt::format("mpf={};", gff_escaped_value(hit.target.mpf)),
            hit.broken ? "broken=true;" : "");
    }
}
}  // namespace plasmob
