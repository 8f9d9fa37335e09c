#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "plasmob/evidence/references.hpp"
#include "plasmob/train/added_words.hpp"
#include "plasmob/train/label_table.hpp"

namespace plasmob {
/// What plasmids add to a model folder. It keeps their words and sketches, and not their bases. Every member
/// throws UserError for a missing or damaged model.
///
/// Near-copies count as one group. One of a plasmid that the folder has adds only the words that are unknown.
class Extension {
public:
    explicit Extension(const std::filesystem::path& base);

    /// Passes over a plasmid that the folder has under the same name, unless its host is news.
    void add(std::vector<LabelRow> plasmids, ThreadPool& pool);
    [[nodiscard]] std::size_t size() const { return plasmids_.size(); }

    /// Each holds what was added to the base before, too. The words can be taken once.
    [[nodiscard]] ModelWriter sketches_model() const;
    [[nodiscard]] ModelWriter take_words_model(ThreadPool& pool);
    /// The id, length, label and lineage of each plasmid.
    [[nodiscard]] std::string manifest_rows() const;

private:
    enum class Novelty { unknown, near_copy, present };
    struct Plasmid {
        LabelRow row;
        std::size_t length = 0;
        Sketch sketch;
        Novelty novelty = Novelty::unknown;
    };
    [[nodiscard]] Novelty novelty_of(const Plasmid& plasmid) const;
    /// For each plasmid, the first that a chain of near-copies, or its group's name, leads to.
    [[nodiscard]] std::vector<std::size_t> find_groups(ThreadPool& pool) const;

    WordTable known_words_;
    std::vector<SketchIndex> known_sketches_;
    std::optional<ModelFile> earlier_words_;
    std::optional<ModelFile> earlier_sketches_;
    std::vector<Plasmid> plasmids_;
    AddedWords words_;
};
}  // namespace plasmob
