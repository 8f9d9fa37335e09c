#include "plasmob/train/kept_words.hpp"

#include "plasmob/genes/gene_finder.hpp"

namespace plasmob {
std::vector<ProteinWord> kept_words(SequenceView bases, bool is_plasmid) {
    const std::size_t length = bases.size();
    // For each base, a bit for each frame that has a gene over it.
    std::vector<std::uint8_t> gene_frames(length);
    const auto frame_bit = [](std::size_t codon_start, bool reverse) {
        return 1U << (codon_start % 3 + (reverse ? 3 : 0));
    };
    for (const FoundGene& gene : find_genes(bases)) {
        for (auto& frames : slice(std::span(gene_frames), gene.span))
            frames |= frame_bit(gene.span.begin, gene.reverse);
    }
    std::vector<ProteinWord> kept;
    Translation translation;
    std::vector<ProteinWord> words;
    const std::size_t portions = Windows(length, Translation::longest_portion).size();
    for (std::size_t portion = 0; portion < portions; ++portion) {
        translation.assign(bases, false, {portion, portions});
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
            words.clear();
            sample_words(translation, frame, translation.open_frames(frame), words);
            for (const ProteinWord& word : words) {
                const std::size_t middle =
                    translation.place_of(frame, {word.first, std::size_t{word.first} + word_length}).begin +
                    3 * (word_length / 2);
                const unsigned genes = gene_frames[middle];
                const bool in_gene = (genes & frame_bit(middle, frame >= 3)) != 0;
                const unsigned other_step = genes == 0 ? other_word_step : any_frame_word_step;
                if (in_gene || (is_plasmid && word.one_in(other_step))) kept.push_back(word);
            }
        }
    }
    return kept;
}
}  // namespace plasmob
