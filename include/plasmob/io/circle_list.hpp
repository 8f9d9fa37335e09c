#pragma once
#include <string>
#include <vector>

namespace plasmob {
/// The ids that a file gives as circular: all those of a list of ids or FASTA headers, or those that the
/// topology column of a table marks, as Flye, Canu, hybracter and geNomad write it. Throws UserError, also
/// for any other table of several columns.
[[nodiscard]] std::vector<std::string> read_circle_list(const std::string& path);
}  // namespace plasmob
