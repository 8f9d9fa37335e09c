#include "plasmob/bin/membership.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/bin/resolve.hpp"
#include "plasmob/bin/spelling.hpp"

namespace plasmob {
namespace {
constexpr std::uint32_t any_sample = UINT32_MAX;

/// A contig in a bin.
struct Link {
    std::uint32_t sample;
    std::uint32_t name;
    std::uint32_t contig;
};

/// A stable counting sort on a field whose values are below `bound`.
void sort_links(std::vector<Link>& links, std::uint32_t Link::* field, std::size_t bound) {
    if (std::ranges::is_sorted(links, {}, field)) return;
    std::vector<std::size_t> starts(bound + 1);
    for (const Link& link : links) ++starts[link.*field + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Link> sorted(links.size());
    for (const Link& link : links) sorted[starts[link.*field]++] = link;
    links = std::move(sorted);
}

/// A sample column that holds one name, unknown to the input, is only the binner's name for the run.
bool has_samples(const BinList& list, const Contigs& contigs) {
    for (std::size_t line = 0; line < list.samples.size(); ++line) {
        if (list.samples[line] != list.samples[0]) return true;
    }
    return list.samples.size() > 0 && contigs.samples().find(list.samples[0]);
}

class Matcher {
public:
    Matcher(BinList list, const Contigs& contigs)
        : list_(std::move(list)), contigs_(contigs), listed_(contigs.size()) {}

    Membership run() {
        const auto ids = resolve_contigs(list_, contigs_.ids());
        by_sample_ = has_samples(list_, contigs_);
        std::vector<std::uint32_t> names(ids.size());
        for (std::size_t line = 0; line < ids.size(); ++line)
            names[line] = result_.names.add(list_.bins[line]);
        merge_cut_contigs(list_, contigs_.ids(), ids, names);
        const auto real = real_bins(list_, result_.names);

        links_.reserve(ids.size());
        for (std::size_t line = 0; line < ids.size(); ++line) {
            if (!list_.contigs[line].empty()) link(line, ids[line], names[line], real[names[line]]);
        }
        if (!std::ranges::contains(listed_, true)) fail_without_match();
        group_links();
        log_counts();
        return std::move(result_);
    }

private:
    void link(std::size_t line, std::uint32_t id, std::uint32_t name, bool real) {
        const auto sample = by_sample_ ? contigs_.samples().find(list_.samples[line]) : any_sample;
        std::pair<std::uint32_t, std::uint32_t> found;
        if (id != NameIndex::absent && sample)
            found = by_sample_ ? contigs_.with_id(id, *sample) : contigs_.with_id(id);

        if (found.first == found.second && real) {
            if (missing_++ == 0) first_missing_ = line;
            if (sample) partial_.emplace(*sample, name);
        }
        for (auto contig = found.first; contig < found.second; ++contig) {
            listed_[contig] = true;
            if (!real) continue;
            if (contig > found.first) check_namesakes(contigs_[contig - 1], contigs_[contig], line);
            links_.push_back({contigs_.samples().size() == 1 ? 0 : contigs_[contig].sample, name, contig});
        }
    }

    /// One line may stand for a contig in several samples, but not for two different contigs.
    void check_namesakes(const Contig& first, const Contig& second, std::size_t line) const {
        if (first.sample != second.sample && first.length == second.length) return;
        const auto& samples = contigs_.samples();
        const auto cause =
            first.sample == second.sample
                ? fmt::format("twice in sample '{}'; give the contigs distinct ids", samples[first.sample])
                : fmt::format(
                      "in samples '{}' and '{}', with different lengths; add a 'sample' column to the "
                      "bin table, or pass one sample at a time",
                      samples[first.sample], samples[second.sample]);
        throw UserError(fmt::format("{} puts {} in bin {}, but the input has the id {} {}", list_.source,
                                    excerpt(list_.contigs[line]), excerpt(list_.bins[line]),
                                    excerpt(contigs_.ids()[first.id]), cause));
    }

    [[noreturn]] void fail_without_match() const {
        const auto line = list_.contigs.size() / 2;
        auto listed = excerpt(list_.contigs[line]);
        auto given = excerpt(contigs_.ids()[contigs_[0].id]);
        if (!list_.columns_known) listed += fmt::format(" and {}", excerpt(list_.bins[line]));
        if (by_sample_) {
            listed += fmt::format(" in sample '{}'", list_.samples[line]);
            given += fmt::format(" in sample '{}'", contigs_.samples()[contigs_[0].sample]);
        }
        throw UserError(fmt::format(
            "no contig of {} is in the input: it has names such as {}, and the input ids such as "
            "{}; pass the assembly that was binned{}",
            list_.source, listed, given, by_sample_ ? ", and name its sample with --sample" : ""));
    }

    void group_links() {
        sort_links(links_, &Link::name, result_.names.size());
        sort_links(links_, &Link::sample, contigs_.samples().size());
        auto& members = result_.members;
        members.reserve(links_.size());
        for (auto link = links_.begin(); link != links_.end();) {
            Bin bin = {.name = link->name, .sample = link->sample, .begin = members.size()};
            for (; link != links_.end() && link->name == bin.name && link->sample == bin.sample; ++link)
                members.push_back(link->contig);
            // The parts of a contig that was cut up each have a line.
            const auto first = members.begin() + bin.begin;
            std::sort(first, members.end());
            members.erase(std::unique(first, members.end()), members.end());
            bin.end = members.size();
            bin.partial = partial_.contains({by_sample_ ? bin.sample : any_sample, bin.name});
            result_.bins.push_back(bin);
        }
        if (!by_sample_ && contigs_.samples().size() > 1) mark_bins_split_by_sample();
    }

    /// A sample's row is partial too if some of the bin's contigs are only in other samples.
    void mark_bins_split_by_sample() {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> named_ids;
        named_ids.reserve(links_.size());
        for (const Link& link : links_) named_ids.emplace_back(link.name, contigs_[link.contig].id);
        std::ranges::sort(named_ids);
        named_ids.erase(std::unique(named_ids.begin(), named_ids.end()), named_ids.end());
        std::vector<std::size_t> sizes(result_.names.size());
        for (const auto& named_id : named_ids) ++sizes[named_id.first];

        std::set<std::uint32_t> split;
        for (Bin& bin : result_.bins) {
            if (bin.end - bin.begin == sizes[bin.name]) continue;
            bin.partial = true;
            split.insert(bin.name);
        }
        if (split.empty()) return;
        log::warning(
            fmt::format("bins with contigs in several samples get a row for each: {}, such as {}; "
                        "--sample NAME puts all contigs in one sample",
                        split.size(), excerpt(result_.names[*split.begin()])));
    }

    void log_counts() const {
        if (missing_ > 0) {
            log::warning(fmt::format("contigs that {} puts in a bin but the input lacks: {}, such as {}",
                                     list_.source, missing_, excerpt(list_.contigs[first_missing_])));
        }
        std::vector<bool> binned(contigs_.size());
        for (const auto contig : result_.members) binned[contig] = true;
        const auto in_bins = std::ranges::count(binned, true);
        const auto in_list = std::ranges::count(listed_, true);
        log::info(fmt::format("bins: {}; input contigs in a bin: {}, listed as unbinned: {}, not listed: {}",
                              result_.bins.size(), in_bins, in_list - in_bins, contigs_.size() - in_list));
    }

    BinList list_;
    const Contigs& contigs_;
    bool by_sample_ = false;
    std::vector<Link> links_;
    /// For each contig, whether any line names it.
    std::vector<bool> listed_;
    /// The sample and name of the bins that lack a contig.
    std::set<std::pair<std::uint32_t, std::uint32_t>> partial_;
    std::size_t missing_ = 0;
    std::size_t first_missing_ = 0;
    Membership result_;
};
}  // namespace

Membership match_bins(BinList list, const Contigs& contigs) {
    if (list.contigs.size() > 0 && contigs.size() > 0) return Matcher(std::move(list), contigs).run();
    log::warning(fmt::format("no bins: {} lists {} contigs, and the input holds {}", list.source,
                             list.contigs.size(), contigs.size()));
    return {};
}

NameIndex wanted_ids(const BinList& list) {
    NameIndex ids;
    const auto want = [&](std::string_view contig, std::string_view bin) {
        if (means_no_bin(bin)) return;
        for (const auto id : possible_ids(contig)) ids.add(id);
    };
    for (std::size_t line = 0; line < list.contigs.size(); ++line) {
        want(list.contigs[line], list.bins[line]);
        if (!list.columns_known) want(list.bins[line], list.contigs[line]);
    }
    return ids;
}

NameIndex lone_ids(const BinList& list) {
    BinList lone;
    const auto add_lone = [&](const NameList& contigs, const NameList& bins) {
        NameIndex names;
        std::vector<std::size_t> lines_of_bin(bins.size());
        for (std::size_t line = 0; line < bins.size(); ++line) ++lines_of_bin[names.add(bins[line])];
        for (std::size_t line = 0; line < bins.size(); ++line) {
            if (lines_of_bin[names.add(bins[line])] > 1) continue;
            lone.contigs.add(contigs[line]);
            lone.bins.add(bins[line]);
        }
        return names.size();
    };
    const std::size_t bins = add_lone(list.contigs, list.bins);
    if (!list.columns_known && bins == list.bins.size()) {
        // A column that never repeats may be that of the contigs.
        lone = {};
        if (add_lone(list.bins, list.contigs) == bins) lone.columns_known = false;
    }
    return wanted_ids(lone);
}
}  // namespace plasmob
