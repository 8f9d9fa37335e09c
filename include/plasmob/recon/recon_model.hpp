#pragma once
#include <filesystem>

#include "plasmob/model/boosted_trees.hpp"
#include "plasmob/recon/draft.hpp"

namespace plasmob {
inline constexpr std::string_view recon_model_kind = "recon";

/// Each has models of its own, so that none leans on evidence that its drafts lack.
inline constexpr std::array<DraftKind, 4> draft_kinds = {
    {{true, true}, {false, true}, {true, false}, {false, false}}};
[[nodiscard]] std::string name_of(DraftKind kind);

/// For one kind of draft.
struct ReconModel {
    /// Over origin_features(): is a contig plasmid DNA?
    BoostedTrees origin;
    /// Over PairFeatures: are two contigs of one plasmid?
    BoostedTrees pairs;

    /// Throws UserError.
    [[nodiscard]] static ReconModel read(const ModelFile& file, DraftKind kind);
    void add_to(ModelWriter& file, DraftKind kind) const;
};

/// That of `models` or, where that is empty or has none, the shipped one. Throws UserError.
[[nodiscard]] ModelFile open_recon_model(const std::filesystem::path& models);
}  // namespace plasmob
