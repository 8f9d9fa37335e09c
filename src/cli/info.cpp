#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "plasmob/base/cpus.hpp"
#include "plasmob/base/vector_instructions.hpp"
#include "plasmob/base/version.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/scoring_options.hpp"
#include "plasmob/evidence/references.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/recon/recon_model.hpp"
#include "plasmob/train/recipes.hpp"
#include "plasmob/train/trainer.hpp"

namespace plasmob::cli {
namespace {
constexpr std::string_view papers = R"(
Please cite the papers whose methods plasmob implements:
  Fang and Zhou (2020). Identification of the conjugative and mobilizable plasmid fragments in the
    plasmidome using sequence signatures. Microbial Genomics.
  Feng et al. (2024). MOBFinder: a tool for mobilization typing of plasmid metagenomic fragments based
    on a language model. GigaScience, giae047.
Replicons are named by PlasmidFinder's probes, and oriTs by those of MOB-suite:
  Carattoli et al. (2014). In silico detection and typing of plasmids using PlasmidFinder and plasmid
    multilocus sequence typing. Antimicrobial Agents and Chemotherapy.
  Robertson and Nash (2018). MOB-suite: software tools for clustering, reconstruction and typing of
    plasmids from draft assemblies. Microbial Genomics.
)";

std::string describe(const ModelFile& model) {
    model.check_all();
    std::string text = fmt::format("intact, format {}, checksum {}", model_format_version, model.checksum());
    for (const auto& [name, value] : model.settings()) {
        if (name != "kind") text += fmt::format("\n  {}: {}", name, value);
    }
    return text;
}

bool is_needed(std::string_view kind, const std::filesystem::path& folder) {
    return std::ranges::any_of(combiner_recipes(), [&](const CombinerRecipe& recipe) {
        return std::ranges::contains(recipe.parts, kind) &&
               std::filesystem::exists(model_path(folder, recipe.kind));
    });
}

void run(const std::string& requested) {
    const std::filesystem::path folder = model_folder(requested);
    std::string text = fmt::format("plasmob {}\nvector instructions: {}\nthreads: {}\nmodels: {}\n\n",
                                   version(), vector_instructions(), usable_cpus(), folder.string());
    std::string fault;
    bool any_found = false;
    std::vector<std::string_view> kinds(model_kinds.begin(), model_kinds.end());
    kinds.push_back(recon_model_kind);
    for (const std::string_view kind : added_kinds) {
        if (std::filesystem::exists(model_path(folder, kind))) kinds.push_back(kind);
    }
    for (const std::string_view kind : kinds) {
        const std::filesystem::path path = model_path(folder, kind);
        // A user may have trained only some of the models, but an installation has them all.
        std::string state = "not there";
        try {
            if (requested.empty() || std::filesystem::exists(path) || is_needed(kind, folder)) {
                any_found = true;
                state = describe(open_model(folder, kind));
            }
        } catch (const UserError& error) {
            state = "unusable";
            fault += fmt::format("{}{}", fault.empty() ? "" : "\n", error.what());
        }
        text += fmt::format("{}: {}\n", path.filename().string(), state);
    }
    OutputFile output("-");
    output.write(text.append(papers));
    output.commit();
    if (!any_found) fault = fmt::format("{}: no models here; `plasmob train` makes them", folder.string());
    if (!fault.empty()) throw UserError(fault);
}
}  // namespace

Command info_command() {
    const auto models = std::make_shared<std::string>();
    return {.name = "info",
            .summary = "Verify the models; show checksums, vector instructions and papers to cite",
            .examples = {"plasmob info", "plasmob info --models my-models"},
            .options = {models_option(*models)},
            .run = [models] { run(*models); }};
}
}  // namespace plasmob::cli
