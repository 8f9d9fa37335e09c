#pragma once
#include "plasmob/evidence/sketch_index.hpp"
#include "plasmob/recon/draft.hpp"
#include "plasmob/scoring/scorer.hpp"

namespace plasmob {
/// Gives the contigs of drafts their calls and holders. Thread-safe. Every member may throw UserError.
class DraftScorer {
public:
    explicit DraftScorer(const ScorerSettings& settings);

    /// Each contig alone, as `classify` calls it.
    void call(Draft& draft, ThreadPool& pool) const;
    /// Those of `contigs` that alone are surely no plasmid lack the plasmid answers. This adds them, and
    /// keeps the scores of origin.
    void add_plasmid_answers(Draft& draft, std::span<const ContigNumber> contigs, ThreadPool& pool) const;

private:
    [[nodiscard]] std::vector<Holder> holders_of(const DraftContig& contig) const;

    Scorer scorer_;
    Scorer unscreened_;
    std::vector<SketchIndex> references_;
};
}  // namespace plasmob
