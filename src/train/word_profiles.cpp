#include "plasmob/train/word_profiles.hpp"

namespace plasmob {
ClassScores word_masses(double length, std::bitset<family_count> families) {
    const double mass = 2 * WordProfile::longest_holder /
                        std::clamp(length, WordProfile::shortest_holder, WordProfile::longest_holder);
    ClassScores masses{};
    for (std::size_t family = 0; family < family_count; ++family) {
        if (families[family]) masses[family] = static_cast<float>(mass / families.count());
    }
    if (families.none()) masses[non_mob] = static_cast<float>(mass);
    return masses;
}

WordProfile profile_of(const ClassScores& masses, std::size_t groups) {
    WordProfile profile{std::uint64_t{count_level(groups, WordProfile::highest_level)} << 4 * class_count};
    for (std::size_t c = 0; c < class_count; ++c) {
        if (masses[c] == 0) continue;
        // The nearest power of two.
        const unsigned level = std::bit_width(static_cast<unsigned>(masses[c] * 0.707F));
        profile.bits |= std::uint64_t{std::clamp(level, 1U, WordProfile::highest_level)} << 4 * c;
    }
    return profile;
}

WordProfile coarsened(WordProfile profile, unsigned times) {
    for (std::size_t c = 0; c < class_count; ++c) {
        if (profile.mass_level(c) != 0)
            profile.bits |= ((std::uint64_t{1} << std::min(times, 4U)) - 1) << 4 * c;
    }
    return profile;
}
}  // namespace plasmob
