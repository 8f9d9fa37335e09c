#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plasmob/seq/codons.hpp"
#include "plasmob/seq/kmers.hpp"

namespace plasmob {
/// The shape of the PlasTrans network.
inline constexpr std::size_t network_window = 400;
inline constexpr std::size_t kernel_length = 6;
inline constexpr std::size_t branch_channels = 512;
inline constexpr std::size_t hexamer_count = canonical_count<kernel_length>;

/// What one branch of the network reads from a batch of windows: runs of symbols that no kernel may leave.
struct SymbolRuns {
    struct Run {
        std::uint32_t first;
        std::uint32_t length;
        std::uint32_t window;
    };
    std::vector<std::uint16_t> symbols;
    std::vector<Run> runs;
    /// For each window, how many places a kernel is averaged over.
    std::vector<std::uint32_t> places;
};

/// One-hot input makes a convolution a sum of table rows, so the network's input is row numbers.
class NetworkInput {
public:
    /// So that the sum of a run's rows is exact: of 8-bit rows in 16 bits, and of 16-bit rows as a float.
    static constexpr std::size_t longest_run = 256;

    /// Each window has at most network_window bases. Reuses memory.
    void assign(std::span<const SequenceView> windows);

    /// The codons of the six frames, in runs of kernel_length or more.
    [[nodiscard]] const SymbolRuns& codons() const { return codons_; }
    /// The canonical number of each 6-mer, which stands for one place on each strand.
    [[nodiscard]] const SymbolRuns& hexamers() const { return hexamers_; }

private:
    void add_codons(SequenceView window);
    void add_hexamers(SequenceView window);

    SixFrames frames_;
    SymbolRuns codons_;
    SymbolRuns hexamers_;
};
}  // namespace plasmob
