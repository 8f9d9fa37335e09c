#include "plasmob/scoring/features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
using ByClass = Homology::ByClass;
using Seen = const Observations&;

/// log2, exact at powers of two and straight between them. A fitted model needs no better, and a short read
/// takes hundreds.
float rough_log(float value) {
    return static_cast<float>(std::bit_cast<std::int32_t>(value)) * 0x1p-23F - 127;
}

float strength(float bits) {
    return rough_log(1 + bits / 30);
}

template <class Range>
float sum_of(const Range& values) {
    return std::ranges::fold_left(values, 0.0F, std::plus{});
}

ClassScores forest_scores(Seen seen) {
    return seen.mob.weight > 0 ? seen.mob.scores() : ClassScores{};
}

float best_confidence(Seen seen, std::size_t mob_class) {
    const auto& hits = seen.markers.hits;
    const auto first =
        std::ranges::find(hits, mob_class, [](const MarkerHit& hit) { return index_of(hit.marker.gene); });
    return mob_class == non_mob || first == hits.end() ? 0 : first->marker.confidence;
}
}  // namespace

/// Appends values to every row.
class Features::Writer {
public:
    /// Rows are `stride` apart.
    Writer(const Features& features, Seen seen, float* out, std::size_t stride)
        : length(std::max<float>(1, static_cast<float>(seen.tetramers.total))),
          scale_(std::min(1.0F, static_cast<float>(features.longest_piece_) / length)),
          out_(out),
          rows_(features.rows_),
          stride_(stride) {}

    const float length;

    [[nodiscard]] float magnitude(float amount) const { return rough_log(1 + amount * scale_); }

    void add(float value) { out_[count_++] = value; }

    void add_count(float amount, float out_of) { add_counts({&amount, 1}, out_of); }

    void add_counts(std::span<const float> amounts, float out_of) {
        float* __restrict const out = out_ + std::exchange(count_, count_ + 2 * amounts.size());
        const float each = 1 / (out_of + 1);
        for (std::size_t i = 0; i < amounts.size(); ++i) {
            out[2 * i] = magnitude(amounts[i]);
            out[2 * i + 1] = amounts[i] * each;
        }
    }

    /// The logarithm of each one's share of them all and of `others`.
    void add_shares(std::span<const std::uint32_t> amounts, float pseudocount, std::size_t others = 0) {
        const auto all = static_cast<float>(std::ranges::fold_left(amounts, others, std::plus{}));
        const float each = 1 / (all + pseudocount * static_cast<float>(amounts.size()));
        float* const out = out_ + std::exchange(count_, count_ + amounts.size());
        for (std::size_t i = 0; i < amounts.size(); ++i)
            out[i] =
                rough_log((static_cast<float>(static_cast<std::int32_t>(amounts[i])) + pseudocount) * each);
    }

    template <class ValueOf>
    void add_by_class(ValueOf value_of) {
        if (rows_ > 1) {
            if (in_every_row_ < count_) finish_rows();
            for (std::size_t row = 0; row < class_count; ++row) out_[row * stride_ + count_] = value_of(row);
            in_every_row_ = ++count_;
            return;
        }
        std::array<float, family_count> families{};
        for (std::size_t family = 0; family < family_count; ++family) families[family] = value_of(family);
        add(value_of(non_mob));
        add(std::ranges::max(families));
        add(sum_of(families) / 3);
    }

    void add_amino_acids(const std::array<std::uint32_t, codon_count + 1>& codons) {
        static constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";
        static constexpr auto place_of_codon = [] {
            std::array<std::uint8_t, codon_count> places{};
            for (std::size_t codon = 0; codon < codon_count; ++codon)
                places[codon] = std::min(amino_acids.find(bacterial_code[codon]), amino_acids.size());
            return places;
        }();
        std::array<std::uint32_t, amino_acids.size() + 1> counts{};
#pragma GCC unroll 64
        for (std::size_t codon = 0; codon < codon_count; ++codon)
            counts[place_of_codon[codon]] += codons[codon];
        add_shares(std::span(counts).first(amino_acids.size()), 10, counts.back());
    }

    /// Gives the other rows what only the first has so far, and returns how many values each has.
    std::size_t finish_rows() {
        for (std::size_t row = 1; row < rows_; ++row)
            std::copy(out_ + in_every_row_, out_ + count_, out_ + row * stride_ + in_every_row_);
        return in_every_row_ = count_;
    }

private:
    float scale_;
    float* out_;
    std::size_t rows_;
    std::size_t stride_;
    std::size_t count_ = 0;
    std::size_t in_every_row_ = 0;
};

struct Features::Feature {
    std::string_view name;
    void (*write)(Writer& out, Seen seen);
    Extra extra = Extra::nothing;

    static const Feature* named(std::string_view name) {
        static constexpr auto all = std::to_array<Feature>({
            {"length", [](Writer& out, Seen) { out.add(out.magnitude(out.length)); }},
            {"plasmid_words", plasmid_words},
            {"open_frames",
             [](Writer& out, Seen seen) {
                 for (const float codons : seen.open_codons) out.add(codons / out.length * 3);
             }},
            {"composition", composition},
            {"marker_bits", marker_bits},
            {"network", network, Extra::network},
            {"class_words", class_words},
            {"class_forests", class_forests, Extra::forests},
            {"class_markers", class_markers},
            {"class_identity",
             [](Writer& out, Seen) {
                 for (std::size_t own = 0; own < class_count; ++own)
                     out.add_by_class([&](std::size_t c) { return c == own ? 1.0F : 0.0F; });
             }},
            {"chromosome_words", chromosome_words},
            {"gene_origins", gene_origins},
            {"tetramers", [](Writer& out, Seen seen) { out.add_shares(seen.tetramers.counts, 1); }},
            {"long_frame_amino_acids",
             [](Writer& out, Seen seen) { out.add_amino_acids(seen.long_frame_codons); },
             Extra::long_frame_codons},
            {"gene_amino_acids", [](Writer& out, Seen seen) { out.add_amino_acids(seen.layout.codons); },
             Extra::gene_layout},
            {"gene_codons",
             [](Writer& out, Seen seen) {
                 out.add_shares(std::span(seen.layout.codons).first(codon_count), 2);
             },
             Extra::gene_layout},
            {"gene_layout", gene_layout, Extra::gene_layout},
        });
        const auto found = std::ranges::find(all, name, &Feature::name);
        return found != all.end() ? &*found : nullptr;
    }

    static void plasmid_words(Writer& out, Seen seen) {
        const float found = seen.homology.tallies[Homology::gene_words_found];
        out.add_count(seen.homology.tallies[Homology::distinct_words],
                      seen.homology.tallies[Homology::sampled_words]);
        out.add_count(seen.homology.tallies[Homology::any_frame_found],
                      seen.homology.tallies[Homology::any_frame_words]);
        out.add_count(found, seen.homology.tallies[Homology::gene_words]);
        out.add_count(seen.homology.tallies[Homology::lone_words_found], out.length / 100);
        out.add_count(seen.homology.tallies[Homology::genes_found], out.length / 1000);
        out.add(found / out.length * 10);
        out.add(seen.homology.tallies[Homology::gene_mass_levels] / (found + 1));
    }

    /// These tell real DNA from repeats and random bases, and how long open frames are by chance.
    static void composition(Writer& out, Seen seen) {
        out.add(seen.composition.gc);
        out.add(rough_log(1 + static_cast<float>(seen.composition.distinct_tetramers)));
        out.add(out.magnitude(seen.composition.structure));
    }

    static void marker_bits(Writer& out, Seen seen) {
        const auto& bits = seen.markers.best_bits;
        out.add(strength(std::ranges::max(std::span(bits).first(family_count))));
        out.add(strength(bits[index_of(Gene::t4cp)]));
        out.add(strength(bits[index_of(Gene::virb4)]));
    }

    static void network(Writer& out, Seen seen) {
        const double weight = std::max(seen.trans.weight, 1.0);
        const double logit = seen.trans.logit_sum / weight;
        const double variance = seen.trans.squared_logit_sum / weight - logit * logit;
        out.add(static_cast<float>(seen.trans.score_sum / weight));
        out.add(static_cast<float>(std::clamp(logit, -10.0, 10.0)));
        out.add(static_cast<float>(std::sqrt(std::clamp(variance, 0.0, 100.0))));
    }

    static void class_words(Writer& out, Seen seen) {
        const Homology& words = seen.homology;
        for (const ByClass& sums : words.sums) {
            const float per_total = 1 / (sum_of(sums) + 0.5F);
            const float best = std::ranges::max(sums);
            out.add_by_class([&](std::size_t c) { return out.magnitude(4 * sums[c]); });
            out.add_by_class([&](std::size_t c) { return sums[c] * per_total; });
            out.add_by_class([&](std::size_t c) { return out.magnitude(best - sums[c]); });
        }
        const float found = seen.homology.tallies[Homology::gene_words_found];
        out.add_by_class([&](std::size_t c) { return words.sharpest[c]; });
        out.add_by_class([&](std::size_t c) { return words.sums[Homology::held][c] / (found + 1); });
    }

    static void class_forests(Writer& out, Seen seen) {
        const ClassScores scores = forest_scores(seen);
        const float best = std::ranges::max(scores);
        out.add_by_class([&](std::size_t c) { return scores[c]; });
        out.add_by_class([&](std::size_t c) { return rough_log(scores[c] + 0.005F); });
        out.add_by_class([&](std::size_t c) { return best - scores[c]; });
    }

    static void class_markers(Writer& out, Seen seen) {
        out.add_by_class(
            [&](std::size_t c) { return c == non_mob ? 0 : strength(seen.markers.best_bits[c]); });
        out.add_by_class([&](std::size_t c) { return best_confidence(seen, c); });
    }

    static void chromosome_words(Writer& out, Seen seen) {
        const float words = seen.homology.tallies[Homology::distinct_words];
        for (const auto& row : seen.homology.words_by_holders) out.add_counts(row, words / 10);
        for (const auto& row : seen.homology.frames_by_words) out.add_counts(row, out.length / 1000);
        out.add_count(seen.homology.tallies[Homology::chromosomal_gene_words_found],
                      seen.homology.tallies[Homology::chromosomal_gene_words]);
        out.add_count(seen.homology.tallies[Homology::chromosome_only_levels], words);
    }

    static void gene_origins(Writer& out, Seen seen) {
        const OriginTally& origins = seen.homology.origins;
        out.add_counts(origins.genes_by_leaning, out.length / 1000);
        out.add_counts(origins.words_by_mass, out.length / 100);
        out.add_counts(origins.viral_words, out.length / 100);
    }

    static void gene_layout(Writer& out, Seen seen) {
        const GeneLayout& layout = seen.layout;
        const float coding = sum_of(layout.bases_by_strand);
        const float genes = sum_of(layout.gaps_in_line) + sum_of(layout.gaps_at_turns);
        out.add(coding / out.length);
        out.add(std::ranges::max(layout.bases_by_strand) / (coding + 1));
        out.add_count(genes, out.length / 1000);
        for (const float bases : layout.bases_by_length) out.add_count(bases / 300, out.length / 300);
        out.add_counts(layout.gaps_in_line, genes);
        out.add_counts(layout.gaps_at_turns, genes);
        out.add_counts(layout.starts, genes);
    }
};

Features::Features(const FeatureRecipe& recipe)
    : longest_piece_(recipe.longest_piece),
      most_trees_(recipe.most_trees),
      sampling_(recipe.sampling),
      rows_(recipe.row_for_each_class ? class_count : 1) {
    const Observations nothing;
    constexpr std::size_t widest_feature = 256;
    std::vector<float> ignored(rows_ * widest_feature);
    for (const std::string_view name : split(recipe.names, ' ')) {
        const Feature* feature = Feature::named(name);
        if (feature == nullptr) {
            unknown_name_ = unknown_name_.value_or(name);
            continue;
        }
        features_.push_back(feature);
        Writer counter(*this, nothing, ignored.data(), widest_feature);
        feature->write(counter, nothing);
        inputs_ += counter.finish_rows();
        needs_.set(std::to_underlying(feature->extra));
    }
}

void Features::write(const Observations& seen, float* out) const {
    Writer writer(*this, seen, out, inputs_);
    for (const Feature* feature : features_) feature->write(writer, seen);
    writer.finish_rows();
}
}  // namespace plasmob
