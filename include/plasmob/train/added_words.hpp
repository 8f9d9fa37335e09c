#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/evidence/word_table.hpp"

namespace plasmob {
/// Gathers the words of plasmids for the table that `extend` adds, at 8 bytes a word.
///
/// The table has the layout of words.model, whose slots hold too little of a key to be moved to a table of
/// another size. It therefore also holds what only the next `extend` reads: `keys`, the high half of the key
/// in each filled slot, and `spare`, the words that met a full bucket.
class AddedWords {
public:
    static constexpr std::size_t most_plasmids = std::size_t{1} << 26;

    /// `plasmid` is below most_plasmids.
    void add(std::uint32_t plasmid, std::span<const ProteinWord> words);

    struct Holders {
        /// For each plasmid. Near-copies have the same holder, which counts once for a word.
        std::vector<std::uint32_t> of_plasmid;
        /// For each holder, its word_masses.
        std::vector<ClassScores> masses;
        /// How many groups of each class are new.
        ClassScores groups{};
    };
    /// With the words of an earlier table, if any. Leaves nothing gathered. Throws UserError for a damaged
    /// table.
    [[nodiscard]] ModelWriter take_model(const Holders& holders, const std::optional<ModelFile>& earlier,
                                         ThreadPool& pool);

private:
    /// By the top byte of the key. Each holds the rest of a word above the number of a plasmid.
    std::vector<std::vector<std::uint64_t>> shards_ = std::vector<std::vector<std::uint64_t>>(256);
};
}  // namespace plasmob
