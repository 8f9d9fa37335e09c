#pragma once
#include <optional>
#include <string_view>
#include <vector>

/// How binners spell the names of contigs and bins.
namespace plasmob {
/// The ids that a binner's name for a contig may stand for, likeliest first, starting with the name itself.
/// They point into `name`.
[[nodiscard]] std::vector<std::string_view> possible_ids(std::string_view name);

/// Whether `bin` is a binner's word for the contigs that it left out. 0 is not: that depends on the binner.
[[nodiscard]] bool means_no_bin(std::string_view bin);

/// The contig that CONCOCT cut up, if `name` is one of its parts.
[[nodiscard]] std::optional<std::string_view> contig_of_part(std::string_view name);
}  // namespace plasmob
