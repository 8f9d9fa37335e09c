#include "plasmob/bin/spelling.hpp"

#include "plasmob/base/text.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/table_header.hpp"

namespace plasmob {
namespace {
constexpr auto npos = std::string_view::npos;

/// Old MOB-recon writes `file|id|the|rest|of|the|header`, and the id may hold bars of its own.
void add_ids_after_file_name(std::string_view name, std::vector<std::string_view>& ids) {
    constexpr std::size_t most_ids = 32;
    const auto bar = name.find('|');
    if (bar == npos || !parse_sequence_file_name(name.substr(0, bar))) return;
    name.remove_prefix(bar + 1);
    for (auto end = name.size(); end != npos && ids.size() < most_ids; end = name.rfind('|')) {
        name = name.substr(0, end);
        ids.push_back(name);
    }
}
}  // namespace

std::vector<std::string_view> possible_ids(std::string_view name) {
    std::vector<std::string_view> ids = {name};
    const auto cut_at = [&](std::size_t end) {
        if (end != npos) ids.push_back(name = name.substr(0, end));
    };
    // A whole FASTA header.
    if (name.starts_with('>')) ids.push_back(name = name.substr(1));
    cut_at(name.find_first_of(" \t"));
    if (const auto whole = contig_of_part(name)) cut_at(whole->size());
    add_ids_after_file_name(name, ids);
    // Unicycler's header with underscores for spaces: `7_length=900` in MOB-recon, `S7_LN:i:900` in gplas.
    name = ids.back();
    cut_at(name.find("_length="));
    if (const auto end = name.find("_LN:i:"); end != npos && name.starts_with('S'))
        ids.push_back(name.substr(1, end - 1));
    return ids;
}

bool means_no_bin(std::string_view bin) {
    if (parse_number<double>(bin) == -1) return true;
    if (const auto file = parse_sequence_file_name(bin)) bin = file->stem;
    // MetaBAT2 and MaxBin2 put these words after the run's name, as in `bin.tooShort.fa`.
    const auto last_word = bin.substr(bin.find_last_of("._") + 1);
    return is_any_of(last_word, {"unbinned", "noclass", "tooShort", "lowDepth"}) || is_missing(bin) ||
           is_any_of(bin, {"-", "none", "unassigned", "chromosome"});
}

std::optional<std::string_view> contig_of_part(std::string_view name) {
    const auto end = name.rfind(".concoct_part_");
    if (end == npos) return std::nullopt;
    return name.substr(0, end);
}
}  // namespace plasmob
