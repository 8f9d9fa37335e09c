#include "plasmob/bin/spelling.hpp"

#include <algorithm>
#include <initializer_list>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
constexpr auto npos = std::string_view::npos;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return equal_ignoring_case(text, word); });
}

bool drop_extension(std::string_view& name, std::initializer_list<std::string_view> extensions) {
    const auto dot = name.rfind('.');
    if (dot == npos || !is_one_of(name.substr(dot + 1), extensions)) return false;
    name = name.substr(0, dot);
    return true;
}

/// Old MOB-recon writes `file|id|the|rest|of|the|header`, and the id may hold bars of its own.
void add_ids_after_file_name(std::string_view name, std::vector<std::string_view>& ids) {
    constexpr std::size_t most_ids = 32;
    const auto bar = name.find('|');
    if (bar == npos || !fasta_stem(name.substr(0, bar))) return;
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
    cut_at(name.rfind(".concoct_part_"));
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
    bin = fasta_stem(bin).value_or(bin);
    // MetaBAT2 and MaxBin2 put these words after the run's name, as in `bin.tooShort.fa`.
    const auto last_word = bin.substr(bin.find_last_of("._") + 1);
    return is_one_of(last_word, {"unbinned", "noclass", "tooShort", "lowDepth"}) ||
           is_one_of(bin, {"", "-", "NA", "NaN", "N/A", "#N/A", "none", "unassigned", "chromosome"});
}

std::optional<std::string_view> fasta_stem(std::string_view file_name) {
    drop_extension(file_name, {"gz", "bgz", "bz2", "xz", "zst"});
    if (!drop_extension(file_name, {"fa", "fasta", "fna", "fas", "fsa"})) return std::nullopt;
    return file_name;
}
}  // namespace plasmob
