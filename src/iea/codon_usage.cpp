#include "plasmob/iea/codon_usage.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <numbers>
#include <numeric>

namespace plasmob {
namespace {
constexpr std::size_t stop_family = synonym_families.find('*');

/// Under code 11; npos for methionine and tryptophan.
constexpr auto family_of = [] {
    std::array<std::size_t, codon_count> families{};
    for (Codon codon = 0; codon < codon_count; ++codon)
        families[codon] = synonym_families.find(bacterial_code[codon]);
    return families;
}();

/// 0 for 0, as entropy has it.
double compute_x_log_x(std::uint64_t count) {
    return count == 0 ? 0 : count * std::log(count);
}

/// The logarithm of each number of synonyms.
constexpr std::array<double, 7> log_size = {0,
                                            0,
                                            std::numbers::ln2,
                                            1.0986122886681098,
                                            2 * std::numbers::ln2,
                                            1.6094379124341003,
                                            1.791759469228055};

Codon read_codon(const Base* bases, bool reverse) {
    return reverse ? make_codon(complement(bases[2]), complement(bases[1]), complement(bases[0]))
                   : make_codon(bases[0], bases[1], bases[2]);
}

/// The same where all bases are known and a fourth follows: one load, and one multiplication that moves each
/// of the three to its place in the top six bits.
Codon read_known_codon(const Base* bases, bool reverse) {
    const std::uint32_t word = bases[0] | bases[1] << 8 | bases[2] << 16 | bases[3] << 24;
    return reverse ? ~(word * (1U << 26 | 1U << 20 | 1U << 14)) >> 26
                   : word * (1U << 30 | 1U << 20 | 1U << 10) >> 26;
}

template <class Counts>
void add_to(Counts& sums, const Counts& counts) {
    std::ranges::transform(sums, counts, sums.begin(), std::plus());
}
}  // namespace

void CodonUsage::add_gene(SequenceView bases, const GeneticCode& code, bool reverse) {
    ++genes_by_code_.at(index_of(code));
    const std::size_t length = bases.size() / 3 * 3;
    if (length == 0) return;
    const SequenceView whole = reverse ? bases.last(length) : bases.first(length);
    const std::uint64_t stops_before = stops(code);
    const std::uint64_t reassigned_before = counts_[code.reassigned];

    std::size_t place = 0;
    if (std::memchr(whole.data(), unknown_base, length) == nullptr) {
#pragma GCC unroll 4
        for (; place < length - 3; place += 3) ++counts_[read_known_codon(&whole[place], reverse)];
    }
    for (; place < length; place += 3) ++counts_[read_codon(&whole[place], reverse)];

    triplets_ += length / 3;
    reassigned_by_code_[index_of(code)] += counts_[code.reassigned] - reassigned_before;
    const Codon last = read_codon(&whole[reverse ? 0 : length - 3], reverse);
    if (stops(code) - stops_before > (code.is_stop(last) ? 1 : 0)) ++interrupted_genes_;
}

CodonUsage& CodonUsage::operator+=(const CodonUsage& other) {
    add_to(counts_, other.counts_);
    add_to(genes_by_code_, other.genes_by_code_);
    add_to(reassigned_by_code_, other.reassigned_by_code_);
    triplets_ += other.triplets_;
    interrupted_genes_ += other.interrupted_genes_;
    return *this;
}

std::uint64_t CodonUsage::genes() const {
    return std::accumulate(genes_by_code_.begin(), genes_by_code_.end(), std::uint64_t{0});
}

std::uint64_t CodonUsage::stops(const GeneticCode& code) const {
    std::uint64_t total = 0;
    for (const Codon codon : stop_codons) total += codon == code.reassigned ? 0 : counts_[codon];
    return total;
}

bool CodonUsage::ever_means(Codon codon, char amino_acid) const {
    for (std::size_t code = 0; code < genetic_codes.size(); ++code) {
        if (genes_by_code_[code] > 0 && genetic_codes[code].amino_acid(codon) == amino_acid) return true;
    }
    return false;
}

template <class XLogX>
CodonEntropy CodonUsage::entropy_by(const XLogX& x_log_x) const {
    CodonEntropy entropy;
    std::array<double, synonym_family_count> count_log_count{};
    std::array<std::size_t, synonym_family_count> sizes{};
    const auto add_synonym = [&](std::size_t family, std::uint64_t count) {
        entropy.counts[family] += count;
        count_log_count[family] += x_log_x(count);
        ++sizes[family];
    };

    // Unrolled, the families are constants and their sums stay in registers.
#pragma GCC unroll 64
    for (Codon codon = 0; codon < codon_count; ++codon) {
        if (family_of[codon] < stop_family) add_synonym(family_of[codon], counts_[codon]);
    }
    for (const Codon codon : stop_codons) {
        std::uint64_t as_stop = counts_[codon];
        for (std::size_t code = 0; code < genetic_codes.size(); ++code) {
            if (genes_by_code_[code] == 0 || genetic_codes[code].reassigned != codon) continue;
            as_stop -= reassigned_by_code_[code];
            const std::size_t family = synonym_families.find(genetic_codes[code].reassigned_to);
            if (family != std::string_view::npos) add_synonym(family, reassigned_by_code_[code]);
        }
        if (ever_means(codon, '*')) add_synonym(stop_family, as_stop);
    }

    std::array<double, synonym_family_count> most{};
    for (std::size_t family = 0; family < synonym_family_count; ++family) {
        entropy.values[family] = x_log_x(entropy.counts[family]) - count_log_count[family];
        most[family] = static_cast<std::int64_t>(entropy.counts[family]) * log_size[sizes[family]];
    }
    // 0 / 0 gives NaN for a family that was not seen, and for the mean of none.
    for (std::size_t family = 0; family < synonym_family_count; ++family)
        entropy.values[family] /= most[family];
    double sum = 0;
    int seen = 0;
    for (std::size_t family = 0; family < synonym_family_count; ++family) {
        const bool known = entropy.counts[family] > 0;
        sum += known ? entropy.values[family] : 0;
        seen += known;
    }
    entropy.mean = sum / seen;
    return entropy;
}

CodonEntropy CodonUsage::entropy() const {
    // A row for a single gene needs some eighty logarithms, all of small counts.
    static const auto table = [] {
        std::array<double, 4096> values{};
        for (std::size_t count = 0; count < values.size(); ++count) values[count] = compute_x_log_x(count);
        return values;
    }();
    if (triplets_ < table.size()) return entropy_by([](std::uint64_t count) { return table[count]; });
    return entropy_by(compute_x_log_x);
}
}  // namespace plasmob
