#include "plasmob/report/entropy_counter.hpp"

namespace plasmob {
void EntropyCounter::find_columns(const ResultTable& table) {
    auto& names = summary_.amino_acids;
    length_column_ = table.column("length");
    columns_.clear();
    // Which amino acids have a choice of codons depends on the genetic code, so tables may differ.
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        const std::string& header = table.header()[column];
        if (!header.starts_with("iea_") || header == "iea_mean") continue;
        const std::string name = header.substr(4);
        const std::size_t amino_acid = std::ranges::find(names, name) - names.begin();
        if (amino_acid == names.size()) names.push_back(name);
        columns_.push_back({amino_acid, column, table.column("n_" + name)});
    }
}

void EntropyCounter::add(const ResultTable& table, bool new_header) {
    if (new_header) find_columns(table);
    const std::size_t width = summary_.amino_acids.size();
    row_.id = table.id();
    row_.sample = table.sample();
    row_.length = table.count(length_column_);
    row_.entropies.assign(width, std::nullopt);
    row_.codons.assign(width, 0);

    Sums& sums = samples_[row_.sample];
    sums.length += row_.length;
    sums.weighted_entropies.resize(width);
    sums.codons.resize(width);
    for (const Columns& columns : columns_) {
        const auto entropy = table.share(columns.entropy);
        if (!entropy) continue;
        const std::size_t codons = table.count(columns.codons);
        row_.entropies[columns.amino_acid] = entropy;
        row_.codons[columns.amino_acid] = codons;
        if (codons < few_codons) continue;
        sums.weighted_entropies[columns.amino_acid] += static_cast<double>(*entropy) * codons;
        sums.codons[columns.amino_acid] += codons;
    }
    ++summary_.records;
    listed_.offer(row_.length, [&] { return row_; });
}

EntropySummary EntropyCounter::finish() {
    for (const auto& [sample, sums] : samples_) {
        EntropyRow row = {
            .id = sample, .sample = sample, .length = sums.length, .entropies = {}, .codons = sums.codons};
        for (std::size_t i = 0; i < sums.codons.size(); ++i) {
            auto& mean = row.entropies.emplace_back();
            if (sums.codons[i] > 0) mean = sums.weighted_entropies[i] / sums.codons[i];
        }
        summary_.samples.push_back(std::move(row));
    }
    summary_.listed = listed_.take();
    return std::move(summary_);
}
}  // namespace plasmob
