#pragma once
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/genes/genetic_code.hpp"
#include "plasmob/seq/bases.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
struct FoundGene {
    /// On the forward strand: whole codons, the stop among them unless the sequence ends first.
    Interval span;
    bool reverse = false;

    friend bool operator==(const FoundGene&, const FoundGene&) = default;
};

/// The protein-coding genes of a linear prokaryotic sequence, from left to right, those cut by its ends
/// included. Neighbours may overlap a little. The reverse complement gives the mirror image. A long sequence
/// is scanned in parts, which stay in the cache and are spread over `pool` if there is one; neither changes
/// the result. `code` is one of genetic_codes. Thread-safe.
[[nodiscard]] std::vector<FoundGene> find_genes(SequenceView bases, const GeneticCode& code = code_11,
                                                ThreadPool* pool = nullptr,
                                                std::size_t longest_part = 128'000);

/// The same within some runs of codons between the stops of code 11, for a sequence of `length` bases.
[[nodiscard]] std::vector<FoundGene> find_genes_among(const FrameParts& open_frames, const SixFrames& frames,
                                                      std::size_t length, double sequence_gc);
}  // namespace plasmob
