#include "plasmob/report/entropy_counter.hpp"

#include <algorithm>
#include <cctype>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
/// `K` for `iea_K` and `stop` for `iea_stop`, in whatever letter case they come; empty for other columns.
std::string amino_acid_in(std::string_view header) {
    header = trim(header);
    std::string name(header.substr(std::min(header.size(), std::string_view("iea_").size())));
    std::ranges::transform(name, name.begin(), lower_case);
    if (!names_column(header, "iea_" + name) || name == "mean") return {};
    if (name.size() == 1) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}
}  // namespace

void EntropyCounter::find_columns(const ResultTable& table) {
    auto& names = summary_.amino_acids;
    length_column_ = table.column("length");
    columns_.clear();
    // Which amino acids have a choice of codons depends on the genetic code, so tables may differ.
    for (const std::string& header : table.header()) {
        const std::string name = amino_acid_in(header);
        if (name.empty()) continue;
        const std::size_t amino_acid = std::ranges::find(names, name) - names.begin();
        if (amino_acid == names.size()) names.push_back(name);
        columns_.push_back({amino_acid, table.column("iea_" + name), table.column("n_" + name)});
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
