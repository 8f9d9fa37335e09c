#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plasmob {
/// The marker genes: the ten relaxase families, the coupling protein and the secretion system's ATPase.
enum class Gene : std::uint8_t { mobb, mobc, mobf, mobh, mobl, mobm, mobp, mobq, mobt, mobv, t4cp, virb4 };

inline constexpr std::size_t family_count = 10;
inline constexpr std::size_t gene_count = 12;
inline constexpr std::array<std::string_view, gene_count> gene_names = {
    "MOBB", "MOBC", "MOBF", "MOBH", "MOBL", "MOBM", "MOBP", "MOBQ", "MOBT", "MOBV", "T4CP", "VirB4"};

/// The classes of `mob` are the families, numbered as in Gene, and then non-mob.
inline constexpr std::size_t class_count = family_count + 1;
inline constexpr std::size_t non_mob = family_count;
using ClassScores = std::array<float, class_count>;

constexpr std::size_t index_of(Gene gene) {
    return static_cast<std::size_t>(gene);
}
constexpr bool is_relaxase(Gene gene) {
    return index_of(gene) < family_count;
}
constexpr std::string_view name_of(Gene gene) {
    return gene_names[index_of(gene)];
}
constexpr std::string_view class_name(std::size_t mob_class) {
    return mob_class == non_mob ? "non-mob" : gene_names[mob_class];
}

inline constexpr auto class_names = [] {
    std::array<std::string_view, class_count> names;
    for (std::size_t mob_class = 0; mob_class < class_count; ++mob_class)
        names[mob_class] = class_name(mob_class);
    return names;
}();

/// In any letter case.
[[nodiscard]] std::optional<Gene> parse_gene(std::string_view name);
}  // namespace plasmob
