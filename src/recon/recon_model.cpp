#include "plasmob/recon/recon_model.hpp"

#include <fmt/core.h>

#include "plasmob/base/log.hpp"
#include "plasmob/model/model_folder.hpp"

namespace plasmob {
std::string name_of(DraftKind kind) {
    return std::string(kind.links ? "graph" : "contigs") + (kind.depths ? "-with-depths" : "");
}

ReconModel ReconModel::read(const ModelFile& file, DraftKind kind) {
    return {{file, name_of(kind) + "-origin"}, {file, name_of(kind) + "-pairs"}};
}

void ReconModel::add_to(ModelWriter& file, DraftKind kind) const {
    origin.add_to(file, name_of(kind) + "-origin");
    pairs.add_to(file, name_of(kind) + "-pairs");
}

ModelFile open_recon_model(const std::filesystem::path& models) {
    const std::filesystem::path folder = model_folder(models);
    for (const std::string_view kind : {"sites", "sketches"}) {
        if (std::filesystem::exists(model_path(folder, kind))) continue;
        log::warning(
            fmt::format("{} has no {}.model, so recon may merge plasmids that the shipped models keep apart",
                        folder.string(), kind));
    }
    if (models.empty() || std::filesystem::exists(model_path(folder, recon_model_kind)))
        return open_model(folder, recon_model_kind);
    log::info(fmt::format("{} has no recon.model, so the shipped one is used; `plasmob train recon` fits one",
                          folder.string()));
    return open_model(model_folder({}), recon_model_kind);
}
}  // namespace plasmob
