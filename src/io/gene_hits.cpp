#include "plasmob/io/gene_hits.hpp"

#include <utility>

#include "plasmob/base/text.hpp"
#include "plasmob/io/gff_line.hpp"

namespace plasmob {
std::optional<std::variant<GeneHit, ListedSite>> next_gene_or_site(LineReader& lines) {
    constexpr std::string_view foreign =
        "not a marker hit; --genes takes the GFF3 file that plasmob's own --genes writes";
    while (const auto line = lines.next()) {
        const std::string_view text = strip_padding(*line);
        if (text.empty() || text.starts_with('#')) continue;
        const auto feature = parse_gff_feature(*line).value_or(GffFeature());
        if (feature.type == "region") continue;
        const auto attribute = [&](std::string_view name) {
            return gff_unescaped(gff_attribute(feature.attributes, name));
        };
        const auto number = [&](std::string_view name) {
            const auto value = parse_number<float>(attribute(name));
            if (!value) lines.fail(foreign);
            return *value;
        };
        if (attribute("Name").empty() || feature.start == 0 || feature.end < feature.start)
            lines.fail(foreign);
        const Interval place = {feature.start - 1, feature.end};
        if (feature.type == replicon_feature_type || feature.type == orit_feature_type) {
            return ListedSite{.id = gff_unescaped(feature.sequence_id),
                              .sample = attribute("sample"),
                              .name = attribute("Name"),
                              .place = place,
                              .reverse = feature.strand == "-",
                              .orit = feature.type == orit_feature_type,
                              .identity = number("identity"),
                              .coverage = number("coverage")};
        }
        return GeneHit{.id = gff_unescaped(feature.sequence_id),
                       .sample = attribute("sample"),
                       .name = attribute("Name"),
                       .place = place,
                       .reverse = feature.strand == "-",
                       .confidence = number("confidence"),
                       .mpf = attribute("mpf"),
                       .broken = attribute("broken") == "true"};
    }
    return std::nullopt;
}

std::optional<GeneHit> next_gene_hit(LineReader& lines) {
    while (auto feature = next_gene_or_site(lines)) {
        if (auto* hit = std::get_if<GeneHit>(&*feature)) return std::move(*hit);
    }
    return std::nullopt;
}
}  // namespace plasmob
