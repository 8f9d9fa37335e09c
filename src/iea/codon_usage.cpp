#include "plasmob/iea/codon_usage.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace plasmob {
namespace {
constexpr std::array<Codon, 3> stop_codons = {codon_of("TAA"), codon_of("TAG"), codon_of("TGA")};
constexpr std::size_t stop_family = synonym_families.find('*');

struct Synonyms {
    std::array<Codon, 6> codons{};
    std::size_t size = 0;
};

/// Under code 11.
constexpr auto synonyms = [] {
    std::array<Synonyms, synonym_family_count> families{};
    for (Codon codon = 0; codon < codon_count; ++codon) {
        const std::size_t family = synonym_families.find(bacterial_code[codon]);
        if (family != std::string_view::npos) families[family].codons[families[family].size++] = codon;
    }
    return families;
}();

/// A row for a single gene needs some eighty logarithms, nearly all of small counts.
class Logarithms {
public:
    Logarithms() {
        for (std::size_t count = 1; count < small_.size(); ++count) small_[count] = std::log(count);
    }
    /// 0 for 0, as entropy has it.
    double operator()(std::uint64_t count) const {
        return count < small_.size() ? small_[count] : std::log(count);
    }

private:
    std::array<double, 512> small_{};
};

Codon read_codon(const Base* bases, bool reverse) {
    return reverse ? make_codon(bases[2] ^ 3, bases[1] ^ 3, bases[0] ^ 3)
                   : make_codon(bases[0], bases[1], bases[2]);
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

    for (std::size_t place = 0; place < length; place += 3) ++counts_[read_codon(&whole[place], reverse)];

    reassigned_by_code_[index_of(code)] += counts_[code.reassigned] - reassigned_before;
    const Codon last = read_codon(&whole[reverse ? 0 : length - 3], reverse);
    const bool ends_in_stop = last != unknown_codon && code.amino_acid(last) == '*';
    if (stops(code) - stops_before > (ends_in_stop ? 1 : 0)) ++interrupted_genes_;
}

CodonUsage& CodonUsage::operator+=(const CodonUsage& other) {
    add_to(counts_, other.counts_);
    add_to(genes_by_code_, other.genes_by_code_);
    add_to(reassigned_by_code_, other.reassigned_by_code_);
    interrupted_genes_ += other.interrupted_genes_;
    return *this;
}

std::uint64_t CodonUsage::codons() const {
    return std::accumulate(counts_.begin(), counts_.begin() + codon_count, std::uint64_t{0});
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

CodonEntropy CodonUsage::entropy() const {
    static const Logarithms log;
    CodonEntropy entropy;
    std::array<double, synonym_family_count> count_log_count{};
    std::array<std::size_t, synonym_family_count> sizes{};
    const auto add_synonym = [&](std::size_t family, std::uint64_t count) {
        entropy.counts[family] += count;
        count_log_count[family] += static_cast<std::int64_t>(count) * log(count);
        ++sizes[family];
    };

    for (std::size_t family = 0; family < stop_family; ++family) {
        for (std::size_t i = 0; i < synonyms[family].size; ++i)
            add_synonym(family, counts_[synonyms[family].codons[i]]);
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

    double sum = 0;
    std::size_t seen = 0;
    for (std::size_t family = 0; family < synonym_family_count; ++family) {
        const auto total = static_cast<std::int64_t>(entropy.counts[family]);
        if (total == 0) continue;
        const double value = (total * log(total) - count_log_count[family]) / (total * log(sizes[family]));
        sum += entropy.values[family].emplace(std::clamp(value, 0.0, 1.0));
        ++seen;
    }
    if (seen > 0) entropy.mean = sum / seen;
    return entropy;
}
}  // namespace plasmob
