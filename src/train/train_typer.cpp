#include "plasmob/train/train_typer.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plasmob/base/error.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/mob/typer.hpp"
#include "plasmob/train/grow_tree.hpp"
#include "plasmob/train/partial_whitening.hpp"
#include "plasmob/train/skip_gram.hpp"

namespace plasmob {
namespace {
struct LabelledFragments {
    std::vector<SequenceView> bases;
    std::vector<std::uint8_t> classes;
};

LabelledFragments draw(const Sampler& sampler, LengthBand band, std::size_t per_class, Random& random) {
    LabelledFragments fragments;
    for (std::size_t mob_class = 0; mob_class < class_count; ++mob_class) {
        for (std::size_t i = 0; i < per_class && sampler.groups(mob_class, band.shortest) > 0; ++i) {
            const SequenceView bases = sampler.piece(random, mob_class, band.shortest, band.longest).bases;
            // With more than three bases in four known, there is a 4-mer.
            if (usable_bases(bases) * 10 < bases.size() * 8) continue;
            fragments.bases.push_back(bases);
            fragments.classes.push_back(mob_class);
        }
    }
    if (fragments.bases.empty()) {
        throw UserError(fmt::format(
            "no plasmid of one class and {} bp or more to train on; label more, or use fewer --folds",
            band.shortest));
    }
    return fragments;
}

/// For each canonical 4-mer, the mean of its two strands' vectors.
Matrix both_strands(std::span<const TetramerVector> vectors) {
    Matrix rows(tetramer_count, std::vector<double>(embedding_dimensions));
    for (std::size_t kmer = 0; kmer < vectors.size(); ++kmer) {
        for (std::size_t d = 0; d < embedding_dimensions; ++d) {
            rows[canonical_index<4>[kmer]][d] =
                (vectors[kmer][d] + vectors[reverse_complement_kmer<4>(kmer)][d]) / 2;
        }
    }
    return rows;
}

Matrix product(const Matrix& left, const Matrix& right) {
    Matrix result(left.size(), std::vector<double>(right[0].size()));
    for (std::size_t i = 0; i < left.size(); ++i) {
        for (std::size_t k = 0; k < right.size(); ++k) {
            for (std::size_t j = 0; j < right[k].size(); ++j) result[i][j] += left[i][k] * right[k][j];
        }
    }
    return result;
}

/// The 4-mer vectors in the coordinates that the forests split on.
struct ScaledVectors {
    std::vector<float> weights = std::vector<float>(tetramer_count * forest_features);
    std::vector<float> offsets = std::vector<float>(forest_features);

    ScaledVectors(std::span<const TetramerVector> tetramers, std::span<const SequenceView> fragments) {
        Matrix shares;
        for (const SequenceView fragment : fragments) {
            const TetramerCounts found(fragment);
            for (double& share : shares.emplace_back(found.counts.begin(), found.counts.end()))
                share /= found.total;
        }
        // Skip-gram fixes its vectors only up to a linear map, and as they come every coordinate mostly tells
        // GC content. Full whitening would go too far, and raise sampling noise to the level of the signal.
        const Matrix raw = both_strands(tetramers);
        const Matrix vectors = product(raw, partial_whitening(product(shares, raw)));
        const Matrix means = product(shares, vectors);
        for (std::size_t d = 0; d < embedding_dimensions; ++d) {
            double mean = 0;
            double mean_square = 0;
            for (const auto& fragment : means) {
                mean += fragment[d] / means.size();
                mean_square += fragment[d] * fragment[d] / means.size();
            }
            // The levels span three standard deviations each way.
            const double scale =
                TreeNode::feature_levels / (6 * std::sqrt(std::max(mean_square - mean * mean, 1e-12)));
            for (std::size_t kmer = 0; kmer < tetramer_count; ++kmer) {
                weights[kmer * forest_features + d] = static_cast<float>((vectors[kmer][d] - mean) * scale);
            }
            offsets[d] = TreeNode::feature_levels / 2.0F;
        }
    }
};

TreeSamples embed_all(const DenseLayer& vectors, const LabelledFragments& fragments, ThreadPool& pool) {
    const std::size_t count = fragments.bases.size();
    TreeSamples samples{{embedding_dimensions, std::vector<std::uint8_t>(count)}, fragments.classes};
    const std::size_t parts = count / 256 + 1;
    pool.for_each(parts, [&](std::size_t part) {
        const Interval taken = Portion{part, parts}.of(count);
        const auto bases = slice(std::span(fragments.bases), taken);
        const std::vector<TetramerCounts> counts(bases.begin(), bases.end());
        std::vector<ForestRow> rows(counts.size());
        embed(vectors, counts, rows);
        for (std::size_t d = 0; d < embedding_dimensions; ++d) {
            for (std::size_t i = 0; i < rows.size(); ++i) samples.columns[d][taken.begin + i] = rows[i][d];
        }
    });
    return samples;
}
}  // namespace

ModelWriter train_typer(const Sampler& sampler, const TrainingSettings& settings, ThreadPool& pool) {
    Random random(settings.seed);
    const std::size_t text_per_class = settings.forest_fragments / 10 + 1;
    const auto tetramers =
        skip_gram_vectors(draw(sampler, forest_bands.back(), text_per_class, random).bases, random);
    const ScaledVectors vectors(tetramers, draw(sampler, forest_bands[1], text_per_class, random).bases);

    ModelWriter model("mob");
    model.set("fragments", settings.forest_fragments);
    model.set("trees", settings.trees);
    model.set("leaves", settings.leaves);
    model.add("vectors", vectors.weights);
    model.add("offsets", vectors.offsets);
    ClassScores groups{};
    for (std::size_t mob_class = 0; mob_class < class_count; ++mob_class)
        groups[mob_class] = static_cast<float>(sampler.groups(mob_class));
    model.add("groups", groups);

    Progress progress("forests", forest_bands.size() * settings.trees);
    for (std::size_t band = 0; band < forest_bands.size(); ++band) {
        const TreeSamples samples =
            embed_all({vectors.weights, vectors.offsets},
                      draw(sampler, forest_bands[band], settings.forest_fragments, random), pool);
        const std::uint64_t seed = random.next();
        std::vector<Tree> trees(settings.trees);
        pool.for_each(trees.size(), [&](std::size_t tree) {
            Random own(seed, tree);
            trees[tree] = grow_tree(samples, settings.leaves, own);
            progress.advance(1);
        });
        add_forest(model, forest_name(band), trees);
    }
    return model;
}
}  // namespace plasmob
