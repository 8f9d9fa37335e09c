#include "plasmob/iea/entropy_table.hpp"

#include <array>

namespace plasmob {
std::string entropy_header() {
    TableWriter table;
    const auto name_families = [&](std::string_view prefix) {
        for (std::size_t family = 0; family < synonym_family_count; ++family)
            table.text(std::string(prefix).append(synonym_family_name(family)));
    };
    table.text("id").text("length").text("genes").text("codons");
    name_families("iea_");
    table.text("iea_mean");
    name_families("n_");
    table.text("sample").end_row();
    return std::string(table.rows());
}

void write_entropy_row(const UsageRow& row, TableWriter& table) {
    const CodonEntropy entropy = row.usage.entropy();
    table.text(row.id).integer(row.length).integer(row.usage.genes()).integer(row.usage.codons());
    table.numbers(entropy.values, entropy_decimals)
        .numbers({&entropy.mean, 1}, entropy_decimals)
        .integers(entropy.counts);
    table.text(row.sample).end_row();
}

std::string counts_header() {
    TableWriter table;
    table.text("id");
    for (Codon codon = 0; codon < codon_count; ++codon)
        table.text(decode(std::array{Base(codon / 16), Base(codon / 4 % 4), Base(codon % 4)}));
    table.text("sample").end_row();
    return std::string(table.rows());
}

void write_counts_row(const UsageRow& row, TableWriter& table) {
    table.text(row.id).integers(row.usage.counts()).text(row.sample).end_row();
}
}  // namespace plasmob
