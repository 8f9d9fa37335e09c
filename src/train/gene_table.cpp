#include "plasmob/train/gene_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "plasmob/base/text.hpp"
#include "plasmob/calls/call.hpp"
#include "plasmob/io/gene_hits.hpp"
#include "plasmob/io/gff_reader.hpp"
#include "plasmob/io/table_reader.hpp"

namespace plasmob {
namespace {
class GeneCollector {
public:
    explicit GeneCollector(LabelledSet& set) {
        for (LabelledSequence& sequence : set) sequences_.emplace(sequence.id, &sequence);
    }

    void add(std::string_view id, std::string_view name, Interval place, bool reverse, std::string_view mpf,
             const LineReader& source) {
        const auto gene = parse_gene(name);
        if (!gene)
            source.fail(fmt::format("the gene is '{}'; it must be one of MOBB to MOBV, T4CP or VirB4", name));
        if (mpf.find(',') != std::string_view::npos)
            source.fail(fmt::format("`mpf` is {}; a gene has one mating-pair type", excerpt(mpf)));
        const auto found = sequences_.find(std::string(id));
        if (found == sequences_.end()) return;
        const std::size_t length = found->second->bases.size();
        if (place.end < place.begin + 3 || place.begin >= 2 * length || place.length() > 2 * length) {
            source.fail(
                fmt::format("the gene does not lie in '{}', which is {} bp long; give the sequences that the "
                            "genes were found in",
                            id, length));
        }
        const std::size_t begin = place.begin % length;
        found->second->genes.push_back({*gene, {begin, begin + place.length()}, reverse, std::string(mpf)});
    }

private:
    std::unordered_map<std::string, LabelledSequence*> sequences_;
};

void read_hits(LineReader& lines, GeneCollector& genes) {
    while (const auto hit = next_gene_hit(lines)) {
        // One frame of a broken gene is no protein.
        if (Marker{.confidence = hit->confidence}.sure() && !hit->broken)
            genes.add(hit->id, hit->name, hit->place, hit->reverse, hit->mpf, lines);
    }
}

void read_table(LineReader lines, GeneCollector& genes) {
    TableReader table(std::move(lines));
    table.read_header({"id", "start", "end", "strand", "gene"});
    const auto cell = [&](std::string_view name) { return table.row()[*table.column(name)]; };
    const auto number = [&](std::string_view name) {
        const auto value = parse_number<std::size_t>(cell(name));
        if (!value || *value > UINT32_MAX)
            table.source().fail(fmt::format("`{}` is '{}', which is no position", name, cell(name)));
        return *value;
    };
    while (table.next()) {
        if (cell("strand") != "+" && cell("strand") != "-") {
            table.source().fail(fmt::format("`strand` is '{}'; it must be + or -", cell("strand")));
        }
        const bool reverse = cell("strand") == "-";
        Interval place{number("start"), number("end")};
        if (table.column("domain_start") && table.column("domain_end")) {
            const Interval domain{3 * number("domain_start"), 3 * number("domain_end")};
            if (domain.begin >= domain.end || place.begin + domain.end > place.end)
                table.source().fail("the domain does not lie in the gene");
            place = reverse ? Interval{place.end - domain.end, place.end - domain.begin}
                            : Interval{place.begin + domain.begin, place.begin + domain.end};
        }
        const auto mpf = table.column("mpf") && !is_missing(cell("mpf")) ? cell("mpf") : "";
        genes.add(cell("id"), cell("gene"), place, reverse, mpf, table.source());
    }
}
}  // namespace

void read_gene_table(const std::string& path, LabelledSet& set) {
    LineReader lines(path);
    GeneCollector genes(set);
    looks_like_gff(lines) ? read_hits(lines, genes) : read_table(std::move(lines), genes);
}

std::string protein_of(const LabelledSequence& sequence, const LabelledGene& gene) {
    Sequence bases;
    for (std::size_t i = gene.place.begin; i < gene.place.end; ++i)
        bases.push_back(sequence.bases[i % sequence.bases.size()]);
    std::string protein = translate(SixFrames(bases)[gene.reverse ? 3 : 0]);
    std::ranges::replace(protein, '*', 'X');
    return protein;
}
}  // namespace plasmob
