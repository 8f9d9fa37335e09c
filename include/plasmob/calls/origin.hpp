#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plasmob {
/// What kind of molecule a sequence is from.
enum class Origin : std::uint8_t { plasmid, chromosome, virus, eukaryote, uncertain };

/// Those that have a score: all but `uncertain`.
inline constexpr std::size_t origin_count = 4;
inline constexpr std::array<std::string_view, origin_count + 1> origin_names = {
    "plasmid", "chromosome", "virus", "eukaryote", "uncertain"};

/// NaN for an origin that the models or the table lack.
using OriginScores = std::array<float, origin_count>;

constexpr std::size_t index_of(Origin origin) {
    return static_cast<std::size_t>(origin);
}
constexpr std::string_view name_of(Origin origin) {
    return origin_names[index_of(origin)];
}
constexpr bool is_no_plasmid(Origin origin) {
    return origin != Origin::plasmid && origin != Origin::uncertain;
}

/// What counts as good evidence for an origin.
struct OriginCutoffs {
    /// The least score with which each origin is called.
    OriginScores least = {1, 1, 1, 1};
    /// For each origin, the highest plasmid score with which it is called.
    OriginScores most_plasmid = {1, 1, 1, 1};

    [[nodiscard]] Origin origin_of(const OriginScores& scores) const;
};
}  // namespace plasmob
