#include "plasmob/scoring/gene_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "plasmob/io/gene_hits.hpp"
#include "plasmob/io/gff_line.hpp"

namespace plasmob {
namespace {
struct Feature {
    std::string_view type;
    Interval place;
    bool reverse = false;
    std::string score;
    std::string_view name;
    /// A number comes last, since readers take quotes and spaces at the end of a line for padding.
    std::string attributes;
};

Feature feature_of(const MarkerHit& hit) {
    return {
        "protein_match",
        hit.place,
        hit.reverse,
        fmt::format("{:.1f}", hit.bits),
        name_of(hit.marker.gene),
        fmt::format("reference={};{}{}identity={:.3f};coverage={:.3f};evalue={:.1e};confidence={:.2f}",
                    gff_escaped_value(hit.target.name),
                    hit.target.mpf.empty() ? "" : fmt::format("mpf={};", gff_escaped_value(hit.target.mpf)),
                    hit.broken ? "broken=true;" : "", hit.identity(), hit.coverage(), hit.e_value,
                    hit.marker.confidence)};
}

Feature feature_of(const SiteHit& site) {
    return {site.kind == SiteKind::orit ? orit_feature_type : replicon_feature_type,
            site.place,
            site.reverse,
            ".",
            site.name,
            fmt::format("reference={};identity={:.3f};coverage={:.3f}", gff_escaped_value(site.probe),
                        site.identity, site.coverage)};
}
}  // namespace

void append_gene_rows(std::string& rows, std::string_view id, std::size_t length,
                      std::span<const MarkerHit> hits, std::string_view sample,
                      std::span<const SiteHit> sites) {
    if (hits.empty() && sites.empty()) return;
    std::vector<Feature> features;
    features.reserve(hits.size() + sites.size());
    for (const MarkerHit& hit : hits) features.push_back(feature_of(hit));
    for (const SiteHit& site : sites) features.push_back(feature_of(site));
    std::ranges::stable_sort(features, {}, [](const Feature& feature) { return feature.place.begin; });
    const std::string name = gff_escaped_id(id);
    const std::string id_value = gff_escaped_value(id);
    // The format lets a feature end past its sequence only if a region says that the sequence is circular.
    if (std::ranges::any_of(features, [&](const Feature& feature) { return feature.place.end > length; })) {
        rows += fmt::format("{}\tplasmob\tregion\t1\t{}\t.\t+\t.\tID={};Is_circular=true\n", name, length,
                            id_value);
    }
    std::size_t number = 0;
    for (const Feature& feature : features) {
        rows +=
            fmt::format("{}\tplasmob\t{}\t{}\t{}\t{}\t{}\t.\t", name, feature.type, feature.place.begin + 1,
                        feature.place.end, feature.score, feature.reverse ? '-' : '+');
        rows += fmt::format("ID={0}:{1}:{2};Name={3};sample={0};{4}\n", gff_escaped_value(sample), id_value,
                            ++number, gff_escaped_value(feature.name), feature.attributes);
    }
}
}  // namespace plasmob
