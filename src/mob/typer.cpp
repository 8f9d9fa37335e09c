#include "plasmob/mob/typer.hpp"

#include <fmt/core.h>

#include <vector>

namespace plasmob {
namespace {
/// By the bases that its 4-mers span, so that a window that is mostly N counts as the short one that it is.
std::size_t band_of(const TetramerCounts& window) {
    std::size_t band = 0;
    while (window.total + 3 > forest_bands[band].longest) ++band;
    return band;
}

/// The windows for one forest. Their counts are large, so they become rows a few at a time.
struct BandWindows {
    struct Owner {
        MobSignature* signature;
        std::size_t tetramers;
    };
    std::vector<Owner> owners;
    std::vector<ForestRow> rows;
    std::vector<TetramerCounts> waiting;

    void embed_waiting(const DenseLayer& vectors) {
        rows.resize(owners.size());
        embed(vectors, waiting, std::span(rows).last(waiting.size()));
        waiting.clear();
    }
};
}  // namespace

std::string forest_name(std::size_t band) {
    return fmt::format("forest.{}-{}", forest_bands[band].shortest, forest_bands[band].longest);
}

ClassScores MobSignature::scores() const {
    ClassScores scores{};
    for (std::size_t i = 0; i < class_count; ++i) scores[i] = static_cast<float>(score_sums[i] / weight);
    return scores;
}

void MobSignature::merge(const MobSignature& other) {
    for (std::size_t i = 0; i < class_count; ++i) score_sums[i] += other.score_sums[i];
    weight += other.weight;
}

MobTyper::MobTyper(const ModelFile& file, std::size_t most_trees)
    : file_(file),
      most_trees_(most_trees),
      vectors_{file.array<float>("vectors", tetramer_count * forest_features),
               file.array<float>("offsets", forest_features)} {}

const Forest& MobTyper::forest(std::size_t band) const {
    if (!loaded_[band].load(std::memory_order_acquire)) {
        const std::lock_guard lock(loading_);
        if (!forests_[band]) forests_[band].emplace(file_, forest_name(band), most_trees_);
        loaded_[band].store(true, std::memory_order_release);
    }
    return *forests_[band];
}

std::vector<MobSignature> MobTyper::signatures(std::span<const SequencePortion> portions,
                                               std::span<const TetramerCounts* const> counted) const {
    thread_local std::array<BandWindows, forest_bands.size()> by_band;
    thread_local std::vector<Votes> votes;
    for (BandWindows& windows : by_band) {
        windows.owners.clear();
        windows.waiting.clear();
    }
    std::vector<MobSignature> signatures(portions.size());
    for (std::size_t i = 0; i < portions.size(); ++i) {
        portions[i].for_each_window(forest_bands.back().longest, [&](SequenceView bases) {
            const bool is_counted = !counted.empty() && bases.size() == portions[i].sequence.size();
            const TetramerCounts window = is_counted ? *counted[i] : TetramerCounts(bases);
            if (window.total == 0) return;
            signatures[i].weight += window.total;
            BandWindows& windows = by_band[band_of(window)];
            windows.owners.push_back({&signatures[i], window.total});
            windows.waiting.push_back(window);
            if (windows.waiting.size() == embedded_at_once) windows.embed_waiting(vectors_);
        });
    }

    for (std::size_t band = 0; band < forest_bands.size(); ++band) {
        BandWindows& windows = by_band[band];
        if (windows.owners.empty()) continue;
        windows.embed_waiting(vectors_);
        votes.assign(windows.rows.size(), {});
        const Forest& trees = forest(band);
        trees.vote(windows.rows, votes);
        for (std::size_t i = 0; i < votes.size(); ++i) {
            const auto [signature, tetramers] = windows.owners[i];
            const double weight = static_cast<double>(tetramers) / trees.votes_per_row();
            for (std::size_t c = 0; c < class_count; ++c) signature->score_sums[c] += weight * votes[i][c];
        }
    }
    return signatures;
}
}  // namespace plasmob
