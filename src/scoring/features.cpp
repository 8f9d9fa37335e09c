#include "plasmob/scoring/features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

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
    return std::accumulate(values.begin(), values.end(), 0.0F);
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
    /// Without `out`, it only counts them.
    Writer(const Features& features, Seen seen, float* out)
        : length(std::max<float>(1, static_cast<float>(seen.tetramers.total))),
          seen_(seen),
          scale_(std::min(1.0F, static_cast<float>(features.longest_piece_) / length)),
          out_(out),
          rows_(out != nullptr ? features.rows_ : 0),
          row_for_each_class_(features.rows_ > 1),
          stride_(features.inputs_) {}

    const float length;
    std::size_t count = 0;

    [[nodiscard]] float tally(Homology::Tally which) const { return seen_.homology.tallies[which]; }
    [[nodiscard]] float magnitude(float amount) const { return rough_log(1 + amount * scale_); }

    void add(float value) {
        for (std::size_t row = 0; row < rows_; ++row) out_[row * stride_ + count] = value;
        ++count;
    }

    void add_count(float amount, float out_of) {
        add(magnitude(amount));
        add(amount / (out_of + 1));
    }

    void add_counts(std::span<const float> amounts, float out_of) {
        for (const float amount : amounts) add_count(amount, out_of);
    }

    /// The logarithm of each one's share.
    template <class Range>
    void add_shares(const Range& amounts, float pseudocount) {
        const float all = sum_of(amounts) + pseudocount * static_cast<float>(amounts.size());
        for (const auto amount : amounts) add(rough_log((static_cast<float>(amount) + pseudocount) / all));
    }

    template <class ValueOf>
    void add_by_class(ValueOf value_of) {
        if (row_for_each_class_) {
            for (std::size_t row = 0; row < rows_; ++row) out_[row * stride_ + count] = value_of(row);
            ++count;
            return;
        }
        std::array<float, family_count> families{};
        for (std::size_t family = 0; family < family_count; ++family) families[family] = value_of(family);
        add(value_of(non_mob));
        add(std::ranges::max(families));
        add(sum_of(families) / 3);
    }

    void add_amino_acids(const std::array<std::uint32_t, codon_count + 1>& codons) {
        constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";
        constexpr float pseudocount = 10;
        std::array<float, 32> counts{};
        for (std::size_t codon = 0; codon < codon_count; ++codon)
            counts[bacterial_code[codon] % 32] += static_cast<float>(codons[codon]);
        const float all = sum_of(counts) + pseudocount * amino_acids.size();
        for (const char amino_acid : amino_acids)
            add(rough_log((counts[amino_acid % 32] + pseudocount) / all));
    }

private:
    Seen seen_;
    float scale_;
    float* out_;
    std::size_t rows_;
    bool row_for_each_class_;
    std::size_t stride_;
};

struct Features::Feature {
    std::string_view name;
    void (*write)(Writer& out, Seen seen);
    bool of_gene_layout = false;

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
            {"network", network},
            {"class_words", class_words},
            {"class_forests", class_forests},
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
             [](Writer& out, Seen seen) { out.add_amino_acids(seen.long_frame_codons); }},
            {"gene_amino_acids", [](Writer& out, Seen seen) { out.add_amino_acids(seen.layout.codons); },
             true},
            {"gene_codons",
             [](Writer& out, Seen seen) {
                 out.add_shares(std::span(seen.layout.codons).first(codon_count), 2);
             },
             true},
            {"gene_layout", gene_layout, true},
        });
        const auto found = std::ranges::find(all, name, &Feature::name);
        return found != all.end() ? &*found : nullptr;
    }

    static void plasmid_words(Writer& out, Seen /*seen*/) {
        const float found = out.tally(Homology::gene_words_found);
        out.add_count(out.tally(Homology::distinct_words), out.tally(Homology::sampled_words));
        out.add_count(out.tally(Homology::any_frame_found), out.tally(Homology::any_frame_words));
        out.add_count(found, out.tally(Homology::gene_words));
        out.add_count(out.tally(Homology::lone_words_found), out.length / 100);
        out.add_count(out.tally(Homology::genes_found), out.length / 1000);
        out.add(found / out.length * 10);
        out.add(out.tally(Homology::gene_mass_levels) / (found + 1));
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
        const float found = out.tally(Homology::gene_words_found);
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
        const float words = out.tally(Homology::distinct_words);
        for (const auto& row : seen.homology.words_by_holders) out.add_counts(row, words / 10);
        for (const auto& row : seen.homology.frames_by_words) out.add_counts(row, out.length / 1000);
        out.add_count(out.tally(Homology::chromosomal_gene_words_found),
                      out.tally(Homology::chromosomal_gene_words));
        out.add_count(out.tally(Homology::chromosome_only_levels), words);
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
    : longest_piece_(recipe.longest_piece), rows_(recipe.row_for_each_class ? class_count : 1) {
    const Observations nothing;
    Writer counter(*this, nothing, nullptr);
    for (const std::string_view name : split(recipe.names, ' ')) {
        const Feature* feature = Feature::named(name);
        if (feature == nullptr) {
            unknown_name_ = unknown_name_.value_or(name);
            continue;
        }
        features_.push_back(feature);
        feature->write(counter, nothing);
        needs_gene_layout_ |= feature->of_gene_layout;
    }
    inputs_ = counter.count;
}

void Features::write(const Observations& seen, float* out) const {
    Writer writer(*this, seen, out);
    for (const Feature* feature : features_) feature->write(writer, seen);
}
}  // namespace plasmob
