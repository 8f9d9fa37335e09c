#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "plasmob/evidence/sketch_index.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
/// Gathers the references of a SketchIndex.
class SketchCollection {
public:
    void add(std::string_view name, std::string_view lineage, const Sketch& sketch);
    /// Throws UserError for a damaged index.
    void add(const SketchIndex& index);

    /// Gives each reference of which only the genus is known the lineage that another has for that genus,
    /// here or in `others`.
    void complete_lineages(std::span<const SketchIndex> others = {});

    /// Throws UserError when there are too many references.
    [[nodiscard]] ModelWriter model(std::string_view kind);

private:
    std::vector<std::string> names_;
    std::vector<std::string> lineages_;
    std::vector<SketchIndex::Size> sizes_;
    /// A key above the number of a reference.
    std::vector<std::uint64_t> postings_;
};

/// As a reference, which is taken for a circle.
[[nodiscard]] Sketch reference_sketch(SequenceView bases);

/// Of the plasmids of the set, but for integrated elements.
[[nodiscard]] ModelWriter train_sketches(const LabelledSet& set, ThreadPool& pool);
}  // namespace plasmob
