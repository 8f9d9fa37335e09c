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
}  // namespace

std::string forest_name(std::size_t band) {
    return fmt::format("forest.{}-{}", forest_bands[band].shortest, forest_bands[band].longest);
}

ClassScores MobSignature::scores() const {
    ClassScores scores{};
    for (std::size_t i = 0; i < class_count; ++i)
        scores[i] = static_cast<float>(score_sums[i] / tetramers.total);
    return scores;
}

void MobSignature::merge(const MobSignature& other) {
    for (std::size_t i = 0; i < class_count; ++i) score_sums[i] += other.score_sums[i];
    tetramers.merge(other.tetramers);
}

MobTyper::MobTyper(const ModelFile& file)
    : file_(file),
      vectors_{file.array<float>("vectors", tetramer_count * forest_features),
               file.array<float>("offsets", forest_features)} {}

const Forest& MobTyper::forest(std::size_t band) const {
    if (!loaded_[band].load(std::memory_order_acquire)) {
        const std::lock_guard lock(loading_);
        if (!forests_[band]) forests_[band].emplace(file_, forest_name(band));
        loaded_[band].store(true, std::memory_order_release);
    }
    return *forests_[band];
}

std::vector<MobSignature> MobTyper::signatures(std::span<const Stretch> stretches) const {
    struct BandWindows {
        std::vector<TetramerCounts> counts;
        std::vector<MobSignature*> owners;
    };
    thread_local std::array<BandWindows, forest_bands.size()> by_band;
    thread_local std::vector<ForestRow> rows;
    thread_local std::vector<Votes> votes;
    for (auto& [counts, owners] : by_band) {
        counts.clear();
        owners.clear();
    }
    std::vector<MobSignature> signatures(stretches.size());
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        stretches[i].for_each_window(forest_bands.back().longest, [&](SequenceView bases) {
            const TetramerCounts window(bases);
            if (window.total == 0) return;
            signatures[i].tetramers.merge(window);
            by_band[band_of(window)].counts.push_back(window);
            by_band[band_of(window)].owners.push_back(&signatures[i]);
        });
    }

    for (std::size_t band = 0; band < forest_bands.size(); ++band) {
        const auto& [counts, owners] = by_band[band];
        if (counts.empty()) continue;
        rows.resize(counts.size());
        votes.assign(counts.size(), {});
        embed(vectors_, counts, rows);
        const Forest& trees = forest(band);
        trees.vote(rows, votes);
        for (std::size_t i = 0; i < counts.size(); ++i) {
            const double weight = static_cast<double>(counts[i].total) / trees.votes_per_row();
            for (std::size_t c = 0; c < class_count; ++c) owners[i]->score_sums[c] += weight * votes[i][c];
        }
    }
    return signatures;
}
}  // namespace plasmob
