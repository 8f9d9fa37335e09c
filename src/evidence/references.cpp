#include "plasmob/evidence/references.hpp"

#include "plasmob/model/model_folder.hpp"

namespace plasmob {
namespace fs = std::filesystem;

std::optional<ModelFile> open_if_there(const fs::path& folder, std::string_view kind) {
    return has_model(folder, kind) ? std::optional(open_model(folder, kind)) : std::nullopt;
}

WordTable open_words(const fs::path& folder, bool with_chromosomes) {
    return {open_model(folder, "words"),
            with_chromosomes ? std::optional(open_model(folder, "chromosomes")) : std::nullopt,
            open_if_there(folder, added_words_kind)};
}

std::vector<SketchIndex> open_sketches(const fs::path& folder) {
    std::vector<SketchIndex> indexes;
    for (const std::string_view kind : {std::string_view("sketches"), added_sketches_kind}) {
        if (auto file = open_if_there(folder, kind)) indexes.emplace_back(std::move(*file));
    }
    return indexes;
}
}  // namespace plasmob
