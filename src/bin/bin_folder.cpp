#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/bin/bin_list.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/sequence_reader.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

/// The names in a folder, each in order.
struct Listing {
    std::vector<std::string> bins;
    std::vector<std::string> others;
};

std::vector<std::string> names_in(const std::string& folder) {
    std::vector<std::string> names;
    try {
        for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
    } catch (const fs::filesystem_error& error) {
        throw UserError(fmt::format("{}: cannot list the folder: {}", folder, error.code().message()));
    }
    std::ranges::sort(names);
    return names;
}

Listing list_folder(const std::string& folder) {
    const auto names = names_in(folder);
    const auto is_hidden = [](const std::string& name) { return name.starts_with('.'); };
    // A bin's annotation or genes may lie beside its contigs, under the same stem.
    std::map<std::string_view, std::pair<std::size_t, std::string_view>> best_by_stem;
    for (const std::string& name : names) {
        const auto file = parse_sequence_file_name(name);
        if (!file || is_hidden(name)) continue;
        const std::pair<std::size_t, std::string_view> ranked(file->rank, name);
        auto& best = best_by_stem.try_emplace(file->stem, ranked).first->second;
        best = std::min(best, ranked);
    }
    Listing listing;
    for (const auto& [stem, best] : best_by_stem) listing.bins.emplace_back(best.second);
    std::ranges::sort(listing.bins);
    std::ranges::set_difference(names, listing.bins, std::back_inserter(listing.others));
    // An empty folder is a binner's way to say that it found no bin; this is more likely the wrong folder.
    if (listing.bins.empty() && !std::ranges::all_of(names, is_hidden)) {
        throw UserError(fmt::format(
            "{}: no .fa, .fasta or other sequence file here; give -b the folder that holds the bins",
            folder));
    }
    return listing;
}

void warn_of_others(const std::string& folder, const std::vector<std::string>& names) {
    constexpr std::size_t most_shown = 10;
    if (names.empty()) return;
    std::string shown;
    for (std::size_t i = 0; i < std::min(names.size(), most_shown); ++i)
        shown.append(i == 0 ? "" : ", ").append(excerpt(names[i]));
    if (names.size() > most_shown) shown += fmt::format(" and {} more", names.size() - most_shown);
    log::warning(fmt::format("{}: not read, as hidden, not named like sequences, or a bin's second file: {}",
                             folder, shown));
}
}  // namespace

std::vector<std::string> bin_files(const std::string& folder) {
    auto paths = list_folder(folder).bins;
    for (std::string& path : paths) path = fs::path(folder) / path;
    return paths;
}

BinList read_bin_folder(const std::string& path) {
    const Listing listing = list_folder(path);
    warn_of_others(path, listing.others);
    BinList list;
    list.source = path;
    RecordBatch batch;
    for (const auto& name : listing.bins) {
        const auto bin = parse_sequence_file_name(name).value().stem;
        const std::string file = fs::path(path) / name;
        SequenceReader reader((LineReader(file)));
        while (reader.read(batch)) {
            for (const Record& record : batch.records) {
                list.contigs.add(record.id);
                list.bins.add(bin);
            }
        }
    }
    return list;
}
}  // namespace plasmob
