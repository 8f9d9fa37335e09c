#include "plasmob/evidence/site_words.hpp"

namespace plasmob {
void hash_site_words(SequenceView bases, std::uint8_t none, std::span<std::uint8_t> hashes) {
    // Narrow types and no state from place to place, so that the compiler makes vector code of it.
    for (std::size_t place = 0; place < hashes.size(); ++place) {
        std::uint16_t word = 0;
        Base seen = 0;
        for (std::size_t i = 0; i < site_word_length; ++i) {
            word = word * 4 + bases[place + i];
            seen |= bases[place + i];
        }
        const std::uint8_t hash = static_cast<std::uint16_t>(word * 40503U) >> 8;
        const std::uint8_t usable = std::clamp<std::uint8_t>(hash, no_probe_word + 1, no_sequence_word - 1);
        hashes[place] = (seen & unknown_base) != 0 ? none : usable;
    }
}
}  // namespace plasmob
