#pragma once
#include <cstddef>
#include <string>

#include "plasmob/base/random.hpp"

namespace plasmob::testing {
/// Uniform A, C, G and T, each replaced by N with the chance `unknown_share`.
inline std::string random_dna(Random& random, std::size_t length, double unknown_share = 0) {
    std::string letters(length, 'N');
    for (char& letter : letters) {
        if (random.unit() >= unknown_share) letter = "ACGT"[random.below(4)];
    }
    return letters;
}

/// The slow, obvious reverse complement of upper-case letters.
inline std::string reverse_complement_of(const std::string& letters) {
    std::string result(letters.rbegin(), letters.rend());
    for (char& letter : result) {
        const auto place = std::string("ACGT").find(letter);
        if (place != std::string::npos) letter = "TGCA"[place];
    }
    return result;
}
}  // namespace plasmob::testing
