#pragma once
#include "plasmob/base/thread_pool.hpp"
#include "plasmob/evidence/homology.hpp"
#include "plasmob/evidence/marker_search.hpp"
#include "plasmob/mob/typer.hpp"
#include "plasmob/scoring/composition.hpp"
#include "plasmob/trans/signature.hpp"

namespace plasmob {
/// The models to consult; those that are null are not.
struct Observers {
    const Network* network = nullptr;
    const MobTyper* typer = nullptr;
    const WordSource* words = nullptr;
    const MarkerIndex* markers = nullptr;
    std::uint32_t left_out_group = no_group;
};

/// All the evidence on one sequence, before any of it is weighed.
struct Observations {
    TransSignature trans;
    MobSignature mob;
    Homology homology;
    /// Hits are most confident first.
    MarkerEvidence markers;
    /// Codons of all six frames in open frames of at least 100, and 300, codons.
    std::array<float, 2> open_codons{};
    /// The codons of open frames that are long enough to be genes as a rule.
    std::array<std::uint32_t, codon_count + 1> gene_codons{};
    /// Of the whole sequence. Where words are looked up, this and `mob.tetramers` are there even without
    /// forests.
    Composition composition;

    /// Whether nothing is known of the sequence and it is a short tandem repeat, or cannot be told from
    /// random bases.
    [[nodiscard]] bool lacks_signal() const;
    void merge(const Observations& other);
};

/// Each turn of the forests brings them all from memory, which so many bases at once pay for.
inline constexpr std::size_t bases_per_forest_turn = 2'000'000;

struct Subject {
    SequenceView bases;
    /// A whole plasmid, and so a circle.
    bool complete = false;
};

/// One pass over each sequence. Its result is exactly the same for either strand, but for where hits lie, and
/// for any pool and any neighbours; many short sequences are quicker together.
[[nodiscard]] std::vector<Observations> observe(const Observers& observers, std::span<const Subject> subjects,
                                                ThreadPool& pool);
[[nodiscard]] Observations observe(const Observers& observers, SequenceView bases, bool complete,
                                   ThreadPool& pool);
}  // namespace plasmob
