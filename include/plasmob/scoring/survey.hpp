#pragma once
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/evidence/marker_profiles.hpp"
#include "plasmob/scoring/observations.hpp"
#include "plasmob/seq/oriented.hpp"

namespace plasmob {
/// The models to consult; those that are null are not.
struct Observers {
    // For every sequence.
    const WordSource* words = nullptr;
    WordSampling sampling = WordSampling::coding_frames;
    const MarkerIndex* markers = nullptr;
    bool gene_layout = false;
    bool long_frame_codons = false;
    std::uint32_t left_out_group = no_group;
    // For those that may be plasmids.
    const MarkerProfiles* profiles = nullptr;
    const Network* network = nullptr;
    const MobTyper* typer = nullptr;
};

/// Each call of the forests brings them all from memory, which so many bases at once pay for.
inline constexpr std::size_t bases_per_forest_call = 500'000;

struct Molecule {
    /// For a circle, once round.
    SequenceView bases;
    bool circular = false;
    /// Its gene layout is wanted, whatever the observers say.
    bool complete = false;
};

/// Observes some sequences in two steps, so that those that prove to be no plasmid are spared the second.
/// What is seen is exactly the same for either strand and any rotation, and for any pool and any neighbours;
/// many short sequences are quicker together.
class Survey {
public:
    /// Takes the first step. The arguments must outlive the survey.
    Survey(const Observers& observers, std::span<const Molecule> molecules, ThreadPool& pool);

    /// Takes the second step for the molecules with these numbers.
    void look_closer(std::span<const std::size_t> chosen);

    [[nodiscard]] const Observations& operator[](std::size_t molecule) const { return seen_[molecule]; }
    [[nodiscard]] const Oriented& oriented(std::size_t molecule) const { return oriented_[molecule]; }
    /// A molecule's marker hits, placed on the sequence as it was given.
    [[nodiscard]] std::vector<MarkerHit> hits(std::size_t molecule) const;

private:
    class Portions;

    const Observers& observers_;
    std::span<const Molecule> molecules_;
    ThreadPool& pool_;
    std::vector<Oriented> oriented_;
    std::vector<Observations> seen_;
};

/// Both steps for one sequence, with its hits placed as it was given.
[[nodiscard]] Observations observe(const Observers& observers, Molecule molecule, ThreadPool& pool);
}  // namespace plasmob
