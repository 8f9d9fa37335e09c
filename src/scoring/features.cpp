#include "plasmob/scoring/features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace plasmob {
namespace {
/// log2, exact at powers of two and straight between them. A fitted model needs no better, and a short read
/// takes hundreds.
float rough_log(float value) {
    return static_cast<float>(std::bit_cast<std::int32_t>(value)) * 0x1p-23F - 127;
}

class Features {
public:
    Features(Combiner combiner, const Observations& seen, float* out)
        : combiner_(combiner),
          seen_(seen),
          first_(out),
          out_(out),
          length_(std::max<float>(1, static_cast<float>(seen.mob.tetramers.total))),
          scale_(std::min(1.0F, static_cast<float>(longest_piece(combiner)) / length_)) {}

    /// Returns how many it wrote.
    std::size_t write() {
        combiner_ == Combiner::mob ? for_mob() : combiner_ == Combiner::trans ? for_trans() : for_screen();
        return out_ - first_;
    }

private:
    using ByClass = Homology::ByClass;
    using ClassColumns = std::array<ByClass, 3 * Homology::class_sum_count + 7>;

    void for_mob() {
        add_overall();
        add_markers();
        const std::span overall(first_, out_);
        const auto columns = class_columns();
        for (std::size_t c = 0; c < class_count; ++c) {
            if (c > 0) out_ = std::ranges::copy(overall, out_).out;
            for (const auto& column : columns) add(column[c]);
            for (std::size_t other = 0; other < class_count; ++other) add(other == c ? 1 : 0);
        }
    }

    void for_trans() {
        add_overall();
        add_markers();
        for (const auto& column : class_columns()) {
            const auto families = std::span(column).first(family_count);
            add(column[non_mob]);
            add(std::ranges::max(families));
            add(std::accumulate(families.begin(), families.end(), 0.0F) / 3);
        }
        const TransSignature& network = seen_.trans;
        const double weight = std::max(network.weight, 1.0);
        const double logit = network.logit_sum / weight;
        add(static_cast<float>(network.score_sum / weight));
        add(static_cast<float>(std::clamp(logit, -10.0, 10.0)));
        add(static_cast<float>(
            std::sqrt(std::clamp(network.squared_logit_sum / weight - logit * logit, 0.0, 100.0))));
    }

    void for_screen() {
        add_overall();
        const Homology& words = seen_.homology;
        for (const auto& row : words.words_by_holders) {
            for (const float count : row) add_count(count, tally(Homology::distinct_words) / 10);
        }
        for (const auto& row : words.frames_by_words) {
            for (const float count : row) add_count(count, length_ / 1000);
        }
        add_count(tally(Homology::chromosomal_gene_words_found), tally(Homology::chromosomal_gene_words));
        add_count(tally(Homology::chromosome_only_levels), tally(Homology::distinct_words));
        for (const std::uint32_t count : seen_.mob.tetramers.counts) {
            add(rough_log(static_cast<float>(static_cast<int>(count + 1)) / (length_ + tetramer_count)));
        }
        add_amino_acids();
    }

    void add(float value) { *out_++ = value; }
    [[nodiscard]] float tally(Homology::Tally which) const { return seen_.homology.tallies[which]; }
    [[nodiscard]] float magnitude(float count) const { return rough_log(1 + count * scale_); }
    [[nodiscard]] static float strength(float bits) { return rough_log(1 + bits / 30); }

    void add_count(float count, float out_of) {
        add(magnitude(count));
        add(count / (out_of + 1));
    }

    /// What is the same for every class.
    void add_overall() {
        add(magnitude(length_));
        add_count(tally(Homology::distinct_words), tally(Homology::sampled_words));
        add_count(tally(Homology::any_frame_found), tally(Homology::any_frame_words));
        add_count(tally(Homology::gene_words_found), tally(Homology::gene_words));
        add_count(tally(Homology::lone_words_found), length_ / 100);
        add_count(tally(Homology::genes_found), length_ / 1000);
        add(tally(Homology::gene_words_found) / length_ * 10);
        add(tally(Homology::gene_mass_levels) / (tally(Homology::gene_words_found) + 1));
        for (const float codons : seen_.open_codons) add(codons / length_ * 3);

        // These tell real DNA from repeats and random bases, and how long open frames are by chance.
        const Composition& composition = seen_.composition;
        add(composition.gc);
        add(rough_log(1 + static_cast<float>(composition.distinct_tetramers)));
        add(magnitude(composition.structure));
    }

    void add_amino_acids() {
        constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";
        constexpr float pseudocount = 10;
        std::array<float, 32> counts{};
        float all = pseudocount * amino_acids.size();
        for (std::size_t codon = 0; codon < codon_count; ++codon) {
            counts[bacterial_code[codon] % 32] += static_cast<float>(seen_.gene_codons[codon]);
            all += static_cast<float>(seen_.gene_codons[codon]);
        }
        for (const char amino_acid : amino_acids)
            add(rough_log((counts[amino_acid % 32] + pseudocount) / all));
    }

    void add_markers() {
        const auto& bits = seen_.markers.best_bits;
        add(strength(std::ranges::max(std::span(bits).first(family_count))));
        add(strength(bits[index_of(Gene::t4cp)]));
        add(strength(bits[index_of(Gene::virb4)]));
    }

    [[nodiscard]] ClassColumns class_columns() const {
        ClassColumns columns{};
        auto* column = columns.data();
        for (const ByClass& sums : seen_.homology.sums) {
            const float per_total = 1 / (std::accumulate(sums.begin(), sums.end(), 0.0F) + 0.5F);
            const float best = std::ranges::max(sums);
            for (std::size_t c = 0; c < sums.size(); ++c) {
                column[0][c] = magnitude(4 * sums[c]);
                column[1][c] = sums[c] * per_total;
                column[2][c] = magnitude(best - sums[c]);
            }
            column += 3;
        }
        const ClassScores forest = seen_.mob.tetramers.total > 0 ? seen_.mob.scores() : ClassScores{};
        const float best_forest = std::ranges::max(forest);
        for (std::size_t c = 0; c < class_count; ++c) {
            column[0][c] = seen_.homology.sharpest[c];
            column[1][c] = seen_.homology.sums[Homology::held][c] / (tally(Homology::gene_words_found) + 1);
            column[2][c] = forest[c];
            column[3][c] = rough_log(forest[c] + 0.005F);
            column[4][c] = best_forest - forest[c];
            column[5][c] = c < family_count ? strength(seen_.markers.best_bits[c]) : 0;
        }
        for (const MarkerHit& hit : seen_.markers.hits) {
            if (!is_relaxase(hit.marker.gene)) continue;
            float& confidence = column[6][index_of(hit.marker.gene)];
            confidence = std::max(confidence, hit.marker.confidence);
        }
        return columns;
    }

    Combiner combiner_;
    const Observations& seen_;
    float* first_;
    float* out_;
    float length_;
    float scale_;
};
}  // namespace

std::string_view kind_of(Combiner combiner) {
    constexpr std::array<std::string_view, 3> kinds = {"mob-combiner", "trans-combiner", "screen"};
    return kinds[static_cast<std::size_t>(combiner)];
}

std::size_t inputs_of(Combiner combiner) {
    std::array<float, 4096> room{};
    return Features(combiner, {}, room.data()).write() / rows_of(combiner);
}

void make_features(Combiner combiner, const Observations& observations, float* features) {
    Features(combiner, observations, features).write();
}
}  // namespace plasmob
