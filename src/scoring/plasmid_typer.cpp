#include "plasmob/scoring/plasmid_typer.hpp"

#include "plasmob/evidence/references.hpp"
#include "plasmob/evidence/relatives.hpp"

namespace plasmob {
PlasmidTyper::PlasmidTyper(const std::filesystem::path& folder, Task task) : task_(task) {
    if (auto file = open_if_there(folder, site_model_kind)) sites_.emplace(std::move(*file));
    if (task == Task::classify) sketches_ = open_sketches(folder);
}

std::vector<SiteHit> PlasmidTyper::type(const Oriented& sequence, Call& call) const {
    const bool everything = task_ == Task::classify;
    if (!everything && (!call.complete || deciding_relaxase(call.markers))) return {};
    const bool circular = call.topology == Topology::circular;
    auto sites = sites_ ? find_sites(*sites_, sequence.bases(), circular) : std::vector<SiteHit>();
    for (SiteHit& site : sites) {
        if (site.kind == SiteKind::orit) call.typing.orit.add(site.name);
        if (site.kind == SiteKind::replicon && everything) call.typing.replicons.add(site.name);
        site.place = sequence.as_given(site.place);
        site.reverse = site.reverse != sequence.reversed();
    }
    if (!everything) return {};
    if (const auto relative = find_relative(sketches_, sequence.bases(), circular, call.complete)) {
        call.typing.nearest = relative->name;
        call.typing.nearest_distance = relative->distance;
        call.typing.host = relative->host;
    }
    return sites;
}
}  // namespace plasmob
