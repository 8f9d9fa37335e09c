#pragma once
#include "plasmob/evidence/homology.hpp"
#include "plasmob/evidence/marker_search.hpp"
#include "plasmob/mob/typer.hpp"
#include "plasmob/scoring/composition.hpp"
#include "plasmob/scoring/gene_layout.hpp"
#include "plasmob/trans/signature.hpp"

namespace plasmob {
/// All the evidence on one sequence, before any of it is weighed.
struct Observations {
    TetramerCounts tetramers;
    Composition composition;
    Homology homology;
    /// Hits are most confident first.
    MarkerEvidence markers;
    /// Codons of all six frames in open frames of at least 100, and 300, codons.
    std::array<float, 2> open_codons{};
    /// The codons of open frames that are long enough to be genes as a rule.
    std::array<std::uint32_t, codon_count + 1> long_frame_codons{};
    /// Where the coding frames lie that are long enough for the profile search.
    std::vector<Interval> long_coding_frames;
    GeneLayout layout;
    /// Its genes read TGA as tryptophan.
    bool code_4 = false;
    TransSignature trans;
    MobSignature mob;

    /// Whether nothing is known of the sequence and it is a short tandem repeat, or cannot be told from
    /// random bases.
    [[nodiscard]] bool lacks_signal() const;
    void measure_open_frames(const Translation& translation, bool count_codons);
    /// Adds what was seen in another portion of the sequence.
    void merge(const Observations& other);
};
}  // namespace plasmob
