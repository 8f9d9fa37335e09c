#pragma once
#include "plasmob/calls/result_table.hpp"
#include "plasmob/report/shortlist.hpp"
#include "plasmob/report/summary.hpp"

namespace plasmob {
/// Sums up the rows of `iea` tables.
class EntropyCounter {
public:
    explicit EntropyCounter(std::size_t most_rows) : listed_(most_rows) {}

    /// Takes the table's current row. `new_header` says that its columns may differ from the last row's.
    void add(const ResultTable& table, bool new_header);
    [[nodiscard]] EntropySummary finish();

private:
    struct Sums {
        std::size_t length = 0;
        std::vector<double> weighted_entropies;
        std::vector<std::uint64_t> codons;
    };
    struct Columns {
        std::size_t amino_acid, entropy, codons;
    };

    void find_columns(const ResultTable& table);

    EntropySummary summary_;
    std::size_t length_column_ = 0;
    std::vector<Columns> columns_;
    std::map<std::string, Sums, std::less<>> samples_;
    Shortlist<EntropyRow> listed_;
    EntropyRow row_;
};
}  // namespace plasmob
