#include "plasmob/train/train_sites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/calls/genes.hpp"
#include "plasmob/calls/mob_typer.hpp"
#include "plasmob/calls/typing.hpp"
#include "plasmob/io/sequence_reader.hpp"

namespace plasmob {
namespace {
constexpr auto npos = std::string_view::npos;

/// In `repB_KLEB_VIR`, but not the `NC` of an accession.
bool continues_name(std::string_view field) {
    return field.size() > 2 &&
           std::ranges::all_of(field, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
}

/// PlasmidFinder joins a name, a number, a note and an accession with underscores, which brackets may hold
/// too.
std::string_view replicon_name(std::string_view probe) {
    int depth = 0;
    for (std::size_t place = 0; place < probe.size(); ++place) {
        depth += (probe[place] == '(') - (probe[place] == ')');
        if (probe[place] != '_' || depth > 0) continue;
        const std::string_view rest = probe.substr(place + 1);
        if (!continues_name(rest.substr(0, rest.find('_')))) return probe.substr(0, place);
    }
    return probe;
}

void name_replicon(std::string_view header, SiteProbe& probe) {
    constexpr std::string_view abricate_separator = "~~~";
    if (const auto database_end = header.find(abricate_separator); database_end != npos) {
        header.remove_prefix(database_end + abricate_separator.size());
        header = header.substr(0, header.find(abricate_separator));
    }
    const auto fields = split(header, '|');
    probe.name = fields.size() > 1 ? fields[0] : replicon_name(header);
    probe.id = fields.size() > 1 ? fields[1] : header;
}

/// Leaves the name empty if the header has no family.
void name_orit(std::string_view header, SiteProbe& probe) {
    // MOB-suite writes some of these with no bar before them.
    if (header.ends_with(mob_suite_unknown_orit)) {
        probe.name = unknown_orit;
        header.remove_suffix(mob_suite_unknown_orit.size());
    }
    const auto fields = split(header, '|');
    for (const std::string_view field : fields) {
        const auto gene = parse_gene(field);
        const bool known = gene && is_relaxase(*gene);
        if (probe.name.empty() && (known || equal_ignoring_case(field, unknown_orit))) {
            probe.name = known ? name_of(*gene) : unknown_orit;
        } else if (probe.id.empty()) {
            probe.id = field;
        }
    }
}

SiteProbe probe_of(const Record& record, SiteKind kind, const std::string& file) {
    const auto fail = [&](std::string_view cause) {
        throw UserError(fmt::format("{}: the probe {} {}", file, excerpt(record.id), cause));
    };
    SiteProbe probe{kind, "", "", {record.bases.begin(), record.bases.end()}};
    if (kind == SiteKind::replicon) {
        name_replicon(record.id, probe);
        if (probe.name.empty() || probe.name == "NA" || probe.name.find(',') != npos)
            fail(
                "needs a name other than NA and without commas; write its header as >IncX3|IncX3_1|JN247852");
    } else {
        name_orit(record.id, probe);
        if (probe.name.empty())
            fail("names no relaxase family; write an oriT's header as >MOBP|NC_013372 or >unknown|NC_013372");
    }
    if (probe.id.empty()) probe.id = probe.name;
    if (usable_bases(probe.bases) < shortest_probe)
        fail(fmt::format(
            "has under {} of A, C, G and T; a probe is DNA, and long enough not to match by chance",
            shortest_probe));
    if (probe.bases.size() > longest_probe)
        fail(fmt::format("has {} bases, and the limit is {}; give the site, not the whole plasmid",
                         probe.bases.size(), longest_probe));
    return probe;
}

void read_probes(const std::string& path, SiteKind kind, std::vector<SiteProbe>& probes) {
    const std::size_t before = probes.size();
    SequenceReader reader{LineReader(path)};
    for (RecordBatch batch; reader.read(batch);) {
        for (const Record& record : batch.records)
            probes.push_back(probe_of(record, kind, reader.source().name()));
    }
    if (probes.size() == before) throw UserError(fmt::format("{}: holds no probes", reader.source().name()));
}
}  // namespace

ModelWriter train_sites(std::span<const std::string> replicon_paths,
                        std::span<const std::string> orit_paths) {
    std::vector<SiteProbe> probes;
    for (const std::string& path : replicon_paths) read_probes(path, SiteKind::replicon, probes);
    for (const std::string& path : orit_paths) read_probes(path, SiteKind::orit, probes);
    ModelWriter model(site_model_kind);
    add_site_probes(model, probes);
    return model;
}
}  // namespace plasmob
