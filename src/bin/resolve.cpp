#include "plasmob/bin/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/bin/spelling.hpp"

namespace plasmob {
namespace {
std::vector<std::uint32_t> find_ids(const NameList& names, const NameIndex& ids) {
    auto found = ids.find_all(names);
    for (std::size_t line = 0; line < names.size(); ++line) {
        if (found[line] != NameIndex::absent) continue;
        for (const auto spelling : possible_ids(names[line])) {
            found[line] = ids.find(spelling).value_or(NameIndex::absent);
            if (found[line] != NameIndex::absent) break;
        }
    }
    return found;
}

bool repeats_early(const NameList& column) {
    constexpr std::uint32_t early_lines = 5000;
    NameIndex distinct;
    for (std::uint32_t line = 0; line < std::min(column.size(), early_lines); ++line) {
        if (distinct.add(column[line]) != line) return true;
    }
    return false;
}

/// How well a column serves as the contigs.
struct Fit {
    std::size_t distinct = 0;
    bool repeats = false;

    Fit(const std::vector<std::uint32_t>& found, std::size_t id_count) {
        std::vector<bool> seen(id_count);
        for (const auto id : found) {
            if (id == NameIndex::absent) continue;
            repeats |= seen[id];
            distinct += seen[id] ? 0 : 1;
            seen[id] = true;
        }
    }

    /// Both columns hold ids when contigs and bins are numbered, or when bins are named after a contig.
    /// Even then, a contig's name comes once and a bin's again and again.
    [[nodiscard]] bool beats(const Fit& other) const {
        return other.distinct == 0 || (distinct > other.distinct && !repeats && other.repeats);
    }
};

bool zero_is_bin(const BinList& list, const NameIndex& names) {
    if (list.zero == ZeroBin::bin) return true;
    // MetaBAT2 numbers its bins from 1; a -1 shows that the binner has another word for unbinned.
    bool metabat = list.zero != ZeroBin::maybe_bin;
    for (std::size_t name = 0; list.zero == ZeroBin::maybe_metabat && name < names.size(); ++name)
        metabat &= parse_number<double>(names[name]) >= 0;

    const auto message =
        metabat
            ? fmt::format("{}: 0 is taken to mean unbinned, as in MetaBAT2; --zero bin keeps it", list.source)
            : fmt::format("{}: 0 is taken for a bin, as in CONCOCT; --zero unbinned drops it", list.source);
    list.zero == ZeroBin::unbinned ? log::info(message) : log::warning(message);
    return !metabat;
}
}  // namespace

std::vector<std::uint32_t> resolve_contigs(BinList& list, const NameIndex& ids) {
    if (list.columns_known) return find_ids(list.contigs, ids);
    // Usually one column repeats its names, the other holds ids once each, and one pass settles it.
    const bool first_repeats = repeats_early(list.contigs);
    const bool one_repeats = first_repeats != repeats_early(list.bins);
    auto& likely = one_repeats && first_repeats ? list.bins : list.contigs;
    auto& unlikely = one_repeats && first_repeats ? list.contigs : list.bins;
    const auto choose = [&](const NameList& column, std::vector<std::uint32_t>& found) {
        if (&column == &list.bins) {
            std::swap(list.contigs, list.bins);
            if (list.zero == ZeroBin::maybe_metabat) list.zero = ZeroBin::maybe_bin;
        }
        return std::move(found);
    };

    auto likely_ids = find_ids(likely, ids);
    const Fit likely_fit(likely_ids, ids.size());
    if (one_repeats && 2 * likely_fit.distinct > likely.size()) return choose(likely, likely_ids);
    auto unlikely_ids = find_ids(unlikely, ids);
    const Fit unlikely_fit(unlikely_ids, ids.size());
    if (likely_fit.beats(unlikely_fit)) return choose(likely, likely_ids);
    // Numbers that repeat are bins, even if they match the ids of some other assembly.
    const bool numbered_bins = one_repeats && parse_number<int>(unlikely[unlikely.size() - 1]);
    if (unlikely_fit.beats(likely_fit) && !numbered_bins) return choose(unlikely, unlikely_ids);
    throw UserError(fmt::format(
        "{}: neither a header nor the input's ids, such as {}, tell which column holds the contigs; the "
        "table starts {}, {}. Pass --contig-column 1 or --contig-column 2",
        list.source, excerpt(ids[0]), excerpt(list.contigs[0]), excerpt(list.bins[0])));
}

void merge_cut_contigs(const BinList& list, const NameIndex& ids, std::span<const std::uint32_t> found,
                       std::span<std::uint32_t> bins) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> lines_by_contig;
    for (std::size_t line = 0; line < found.size(); ++line) {
        const auto contig = contig_of_part(list.contigs[line]);
        // The input may hold the parts themselves.
        if (!contig || (found[line] != NameIndex::absent && ids[found[line]].size() > contig->size()))
            continue;
        lines_by_contig[{list.samples.size() > 0 ? list.samples[line] : "", *contig}].push_back(line);
    }
    std::size_t divided = 0;
    for (const auto& [contig, lines] : lines_by_contig) {
        std::map<std::uint32_t, std::size_t> parts;
        for (const std::size_t line : lines) ++parts[bins[line]];
        if (parts.size() == 1) continue;
        ++divided;
        const auto winner = bins[std::ranges::max(lines, {}, [&](auto line) { return parts[bins[line]]; })];
        for (const std::size_t line : lines) bins[line] = winner;
    }
    if (divided > 0)
        log::info(fmt::format("contigs with parts in several bins, each put in that of most: {}", divided));
}

std::vector<bool> real_bins(const BinList& list, const NameIndex& names) {
    std::vector<bool> real(names.size());
    for (std::size_t name = 0; name < names.size(); ++name) {
        real[name] =
            parse_number<double>(names[name]) == 0 ? zero_is_bin(list, names) : !means_no_bin(names[name]);
    }
    return real;
}
}  // namespace plasmob
