#include "plasmob/evidence/protein_words.hpp"

#include <algorithm>

namespace plasmob {
std::span<ProteinWord> sample_words(std::span<const Codon> frame, Interval taken) {
    thread_local std::vector<ProteinWord> storage;
    const std::size_t first = taken.begin - std::min<std::size_t>(taken.begin, word_length - 1);
    if (storage.size() <= taken.length()) storage.resize(taken.length() + 1);
    ProteinWord* next = storage.data();

    // The word is the highest bits of `letters`, so that it needs no mask. There is no branch, since whether
    // a word is sampled cannot be predicted: each is written, and the next overwrites it unless it is kept.
    constexpr unsigned spare_bits = 64 - letter_bits * word_length;
    std::uint64_t letters = 0;
    auto run = static_cast<std::uint32_t>(first);
#pragma GCC unroll 2
    for (auto i = static_cast<std::uint32_t>(first); i < taken.end; ++i) {
        const std::uint64_t letter = letter_of_codon[frame[i]];
        letters = letters << letter_bits | letter << spare_bits;
        run = letter >= unknown_letter ? i + 1 : run;
        const ProteinWord word{(~letters >> spare_bits) * 0x9e3779b97f4a7c15, i, run};
        *next = word;
        next += static_cast<unsigned>(word.one_in(gene_word_step)) &
                static_cast<unsigned>(i + 1 - run >= word_length);
    }
    return {storage.data(), next};
}
}  // namespace plasmob
