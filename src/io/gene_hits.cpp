#include "plasmob/io/gene_hits.hpp"

#include "plasmob/base/text.hpp"
#include "plasmob/io/gff_line.hpp"

namespace plasmob {
std::optional<GeneHit> next_gene_hit(LineReader& lines) {
    while (const auto line = lines.next()) {
        const std::string_view text = strip_padding(*line);
        if (text.empty() || text.starts_with('#')) continue;
        const auto feature = parse_gff_feature(*line).value_or(GffFeature());
        if (feature.type == "region") continue;
        const auto name = gff_attribute(feature.attributes, "Name");
        const auto confidence = parse_number<float>(gff_attribute(feature.attributes, "confidence"));
        if (name.empty() || !confidence || feature.start == 0 || feature.end < feature.start)
            lines.fail("not a marker hit; --genes takes the GFF3 file that plasmob's own --genes writes");
        return GeneHit{.id = gff_unescaped(feature.sequence_id),
                       .sample = gff_unescaped(gff_attribute(feature.attributes, "sample")),
                       .name = gff_unescaped(name),
                       .place = {feature.start - 1, feature.end},
                       .reverse = feature.strand == "-",
                       .confidence = *confidence,
                       .mpf = gff_unescaped(gff_attribute(feature.attributes, "mpf")),
                       .broken = gff_attribute(feature.attributes, "broken") == "true"};
    }
    return std::nullopt;
}
}  // namespace plasmob
