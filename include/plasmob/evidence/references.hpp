#pragma once
#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "plasmob/evidence/sketch_index.hpp"
#include "plasmob/evidence/word_table.hpp"

/// Opens what a model folder knows of plasmids: what it was trained on, and what `extend` has added. Throws
/// UserError for a damaged model.
namespace plasmob {
inline constexpr std::string_view added_words_kind = "added-words";
inline constexpr std::string_view added_sketches_kind = "added-sketches";
/// The kinds of model that only `extend` makes.
inline constexpr std::array added_kinds = {added_words_kind, added_sketches_kind};

[[nodiscard]] WordTable open_words(const std::filesystem::path& folder, bool with_chromosomes);

/// None in a folder of 0.1.0. The added ones come last.
[[nodiscard]] std::vector<SketchIndex> open_sketches(const std::filesystem::path& folder);

/// Nothing in a folder without one.
[[nodiscard]] std::optional<ModelFile> open_if_there(const std::filesystem::path& folder,
                                                     std::string_view kind);
}  // namespace plasmob
