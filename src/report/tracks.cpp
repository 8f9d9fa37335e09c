#include "plasmob/report/tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <tuple>
#include <unordered_map>

#include "plasmob/base/log.hpp"
#include "plasmob/calls/call_reader.hpp"

namespace plasmob {
namespace {
/// Merges the windows of one level into segments.
class Lane {
public:
    /// False if the window does not follow the last.
    bool add(std::vector<Segment>& segments, const Segment& window, Task task, std::size_t length) {
        // The windows of `trans` and of `mob` both have an origin.
        if (task_.value_or(task) != task) return true;
        task_ = task;
        if (window.end > length || (!segments.empty() && window.end <= segments.back().end)) return false;
        if (segments.empty() || (segments.back().end - segments.back().begin) * most_segments >= length) {
            segments.push_back(window);
            sums_ = {};
        }
        Segment& last = segments.back();
        const std::size_t bases = window.end - window.begin;
        sums_.label_bases[window.answer.label] += bases;
        if (const auto score = window.answer.score()) {
            sums_.weighted_score += static_cast<double>(*score) * bases;
            sums_.scored_bases += bases;
            last.answer.steps = steps_of(sums_.weighted_score / sums_.scored_bases);
        }
        last.end = window.end;
        last.answer.label = std::ranges::max_element(sums_.label_bases) - sums_.label_bases.begin();
        return true;
    }

private:
    /// Over the windows of the last segment.
    struct Sums {
        std::array<std::size_t, most_labels> label_bases{};
        double weighted_score = 0;
        std::size_t scored_bases = 0;
    };

    std::optional<Task> task_;
    Sums sums_;
};

/// Builds the track of one listed row.
class Track {
public:
    explicit Track(ListedRow& row) : row_(row) {}

    void add_window(Interval place, const Answers& answers, Task task) {
        const std::array<bool, level_count> asked = {true, task != Task::mob, task != Task::trans};
        for (std::size_t level = 0; level < level_count && !doubtful_; ++level) {
            const Segment window = {place.begin, place.end, answers[level]};
            if (asked[level] && !lanes_[level].add(row_.windows[level], window, task, row_.call.length))
                doubt();
        }
    }

    void add(const GeneHit& gene) { add_feature(row_.genes, gene); }
    void add(const ListedSite& site) { add_feature(row_.sites, site); }

    /// No track is better than another record's.
    void doubt() {
        doubtful_ = true;
        row_.windows = {};
        row_.genes.clear();
        row_.sites.clear();
    }
    [[nodiscard]] bool doubtful() const { return doubtful_; }

private:
    template <class Feature>
    void add_feature(std::vector<Feature>& features, const Feature& hit) {
        const std::size_t length = row_.call.length;
        if (hit.place.begin >= length || hit.place.end - hit.place.begin > length) doubt();
        if (doubtful_) return;
        // `trans` and `mob` find the same genes, and both their files may be given.
        const auto key_of = [](const Feature& other) {
            return std::tie(other.place.begin, other.place.end, other.reverse, other.name);
        };
        const auto place = std::ranges::lower_bound(features, key_of(hit), {}, key_of);
        if (place == features.end() || key_of(*place) != key_of(hit)) features.insert(place, hit);
    }

    ListedRow& row_;
    std::array<Lane, level_count> lanes_;
    bool doubtful_ = false;
};

/// The tracks of the listed contigs and plasmids.
class Tracks {
public:
    explicit Tracks(Summary& summary) {
        for (RowSummary& rows : summary.units) {
            if (rows.unit == Unit::bins) continue;
            std::unordered_map<std::string, Track*> of_unit;
            for (ListedRow& row : rows.listed) {
                Track& track = tracks_.emplace_back(row);
                const auto [first, is_new] = of_unit.try_emplace(key_of(row.sample, row.id), &track);
                if (!is_new) {
                    first->second->doubt();
                    track.doubt();
                }
                by_id_[key_].push_back(&track);
                if (row.contigs == 1 && !row.deciding_contig.empty() && row.deciding_contig != row.id)
                    by_only_contig_[key_of(row.sample, row.deciding_contig)].push_back(&track);
            }
        }
    }

    [[nodiscard]] std::span<Track* const> of(std::string_view sample, std::string_view id) {
        return find(by_id_, sample, id);
    }
    /// The plasmids that are this contig and no more.
    [[nodiscard]] std::span<Track* const> made_of(std::string_view sample, std::string_view id) {
        return find(by_only_contig_, sample, id);
    }

    [[nodiscard]] std::size_t doubtful() const { return std::ranges::count_if(tracks_, &Track::doubtful); }

private:
    using Index = std::unordered_map<std::string, std::vector<Track*>>;

    const std::string& key_of(std::string_view sample, std::string_view id) {
        return key_.assign(sample).append(1, '\t').append(id);
    }

    std::span<Track* const> find(const Index& index, std::string_view sample, std::string_view id) {
        const auto place = index.find(key_of(sample, id));
        if (place == index.end()) return {};
        return place->second;
    }

    std::deque<Track> tracks_;
    Index by_id_;
    Index by_only_contig_;
    std::string key_;
};

/// Both return whether any line was for a listed row, or the file had none.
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
        for (Track* track : tracks.of(table.sample(), table.id())) {
            used = true;
            const Interval place = {table.count(table.column("start")), table.count(table.column("end"))};
            if (place.end < place.begin) table.reject(table.column("end"), "after the start");
            if (place.end > place.begin) track->add_window(place, answers_of(call), calls.task());
        }
    }
    return used.value_or(true);
}

bool add_features(const std::string& path, Tracks& tracks) {
    LineReader lines(path);
    std::optional<bool> used;
    const auto add = [&](const auto& hit) {
        used = used.value_or(false);
        for (const auto found : {tracks.of(hit.sample, hit.id), tracks.made_of(hit.sample, hit.id)}) {
            for (Track* track : found) track->add(hit);
            if (!found.empty()) used = true;
        }
    };
    while (const auto feature = next_gene_or_site(lines)) std::visit(add, *feature);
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
        if (!add_features(path, tracks)) warn_of_unused(path);
    }
    if (const auto doubtful = tracks.doubtful(); doubtful > 0) {
        log::warning(fmt::format(
            "contigs drawn without a track, because their id repeats or the files do not fit them: {}",
            doubtful));
    }
}
}  // namespace plasmob
