#include "plasmob/report/tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "plasmob/base/log.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/io/gene_hits.hpp"

namespace plasmob {
namespace {
/// Builds the track of one listed contig.
class Track {
public:
    explicit Track(ListedCall& row) : row_(row) {}

    void add_window(const Segment& window) {
        auto& segments = row_.segments;
        if (window.end > row_.length || (!segments.empty() && window.end <= segments.back().end)) doubt();
        if (doubtful_) return;
        if (segments.empty() ||
            (segments.back().end - segments.back().begin) * most_segments >= row_.length) {
            segments.push_back(window);
            sums_ = {};
        }
        const std::size_t bases = window.end - window.begin;
        sums_.label_bases[window.label] += bases;
        if (window.score) {
            sums_.weighted_score += static_cast<double>(*window.score) * bases;
            sums_.scored_bases += bases;
            segments.back().score = sums_.weighted_score / sums_.scored_bases;
        }
        segments.back().end = window.end;
        segments.back().label = std::ranges::max_element(sums_.label_bases) - sums_.label_bases.begin();
    }

    void add_gene(const GeneSpan& gene) {
        if (gene.begin >= row_.length || gene.end - gene.begin > row_.length) doubt();
        if (doubtful_) return;
        // `trans` and `mob` find the same genes, and both their files may be given.
        if (std::ranges::find(row_.genes, gene) != row_.genes.end()) return;
        row_.genes.insert(std::ranges::upper_bound(row_.genes, gene.begin, {}, &GeneSpan::begin), gene);
    }

    /// No track is better than another record's.
    void doubt() {
        doubtful_ = true;
        row_.segments.clear();
        row_.genes.clear();
    }
    [[nodiscard]] bool doubtful() const { return doubtful_; }

private:
    /// Over the windows of the last segment.
    struct Sums {
        std::array<std::size_t, most_labels> label_bases{};
        double weighted_score = 0;
        std::size_t scored_bases = 0;
    };

    ListedCall& row_;
    Sums sums_;
    bool doubtful_ = false;
};

/// The tracks of the contigs that are listed for each task.
class Tracks {
public:
    explicit Tracks(Summary& summary) {
        for (CallSummary& calls : summary.calls) {
            if (calls.bins) continue;
            for (ListedCall& row : calls.listed) {
                const auto [place, is_new] = tracks_.try_emplace(key_of(calls.task, row.sample, row.id), row);
                if (!is_new) place->second.doubt();
            }
        }
    }

    /// Null for a contig that is not listed.
    Track* find(Task task, std::string_view sample, std::string_view id) {
        const auto place = tracks_.find(key_of(task, sample, id));
        return place == tracks_.end() ? nullptr : &place->second;
    }

    [[nodiscard]] std::size_t doubtful() const {
        return std::ranges::count_if(tracks_, [](const auto& entry) { return entry.second.doubtful(); });
    }

private:
    const std::string& key_of(Task task, std::string_view sample, std::string_view id) {
        key_.assign(1, static_cast<char>(task));
        return key_.append(sample).append(1, '\t').append(id);
    }

    std::unordered_map<std::string, Track> tracks_;
    std::string key_;
};

Segment read_window(const ResultTable& table, const Call& call, Task task) {
    const Segment window{table.count(table.column("start")), table.count(table.column("end")),
                         label_number(task, label_of(call, task)), top_score(call, task)};
    if (window.end < window.begin) table.reject(table.column("end"), "after the start");
    return window;
}

/// Both return whether any line was for a listed contig, or the file had none.
bool add_windows(const std::string& path, Tracks& tracks) {
    ResultTable table((LineReader(path)));
    std::optional<bool> used;
    CallReader calls(table);
    while (table.next()) {
        if (table.kind() != ResultTable::Kind::windows)
            table.source().fail(
                "--windows takes the file that the same option of classify, trans or mob writes");
        const Call& call = calls.read();
        used = used.value_or(false);
        for (const Task task : {Task::trans, Task::mob}) {
            Track* track = tracks.find(task, table.sample(), table.id());
            if (track == nullptr || (calls.task() != task && calls.task() != Task::classify)) continue;
            used = true;
            if (const Segment window = read_window(table, call, task); window.end > window.begin)
                track->add_window(window);
        }
    }
    return used.value_or(true);
}

bool add_genes(const std::string& path, Tracks& tracks) {
    LineReader lines(path);
    std::optional<bool> used;
    while (const auto hit = next_gene_hit(lines)) {
        used = used.value_or(false);
        for (const Task task : {Task::trans, Task::mob}) {
            if (Track* track = tracks.find(task, hit->sample, hit->id)) {
                track->add_gene({hit->place.begin, hit->place.end, hit->reverse, hit->name, hit->confidence});
                used = true;
            }
        }
    }
    return used.value_or(true);
}
}  // namespace

void add_tracks(Summary& summary, std::span<const std::string> window_files,
                std::span<const std::string> gene_files) {
    if (window_files.empty() && gene_files.empty()) return;
    Tracks tracks(summary);
    const auto warn_of_unused = [](const std::string& path) {
        log::warning(
            fmt::format("{} has nothing for the listed contigs; is its table among the inputs?", path));
    };
    for (const auto& path : window_files) {
        if (!add_windows(path, tracks)) warn_of_unused(path);
    }
    for (const auto& path : gene_files) {
        if (!add_genes(path, tracks)) warn_of_unused(path);
    }
    if (const auto doubtful = tracks.doubtful(); doubtful > 0) {
        log::warning(fmt::format(
            "contigs drawn without a track, because their id repeats or the files do not fit them: {}",
            doubtful));
    }
}
}  // namespace plasmob
