#include "plasmob/iea/analysis.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "plasmob/base/log.hpp"
#include "plasmob/iea/entropy_table.hpp"
#include "plasmob/io/output_file.hpp"

namespace plasmob {
namespace {
struct Totals {
    std::size_t records = 0;
    std::size_t records_without_genes = 0;
    std::size_t bases = 0;
    std::size_t genes = 0;
    std::size_t interrupted_genes = 0;
    std::size_t pseudogenes = 0;
    std::size_t codons = 0;

    void add(const UsageRow& row) {
        bases += row.length;
        genes += row.usage.genes();
        interrupted_genes += row.usage.interrupted_genes();
        codons += row.usage.codons();
    }

    void add(const Totals& other) {
        records += other.records;
        records_without_genes += other.records_without_genes;
        bases += other.bases;
        genes += other.genes;
        interrupted_genes += other.interrupted_genes;
        pseudogenes += other.pseudogenes;
        codons += other.codons;
    }
};

/// Some rows, in the forms that the outputs take.
struct Rows {
    TableWriter entropies;
    TableWriter counts;
    std::vector<std::pair<std::string_view, CodonEntropy>> to_compare;

    void add(const UsageRow& row, const EntropySettings& settings) {
        if (settings.comparison) {
            to_compare.emplace_back(row.id, row.usage.entropy());
        } else {
            write_entropy_row(row, entropies);
        }
        if (!settings.counts_path.empty()) write_counts_row(row, counts);
    }
};

class Outputs {
public:
    explicit Outputs(const EntropySettings& settings) : results_(settings.output_path) {
        if (settings.comparison) {
            comparison_.emplace(*settings.comparison);
        } else {
            results_.write(entropy_header());
        }
        if (!settings.counts_path.empty()) counts_.emplace(settings.counts_path).write(counts_header());
    }

    void write(const Rows& rows) {
        results_.write(rows.entropies.rows());
        if (counts_) counts_->write(rows.counts.rows());
        for (const auto& [id, entropy] : rows.to_compare) comparison_->add(id, entropy);
    }

    void commit() {
        if (comparison_) results_.write(comparison_->table());
        if (counts_) counts_->commit();
        results_.commit();
    }

private:
    OutputFile results_;
    std::optional<OutputFile> counts_;
    std::optional<Comparison> comparison_;
};

void log_summary(const Totals& totals) {
    if (totals.interrupted_genes > 0) {
        log::warning(
            fmt::format("genes with a stop before their last codon: {} of {}; if that is many, check the "
                        "genetic code (--table) and that the genes are in frame",
                        totals.interrupted_genes, totals.genes));
    }
    std::string summary =
        fmt::format("records: {} ({} without a gene); bases: {}; genes: {}; codons: {}", totals.records,
                    totals.records_without_genes, totals.bases, totals.genes, totals.codons);
    if (totals.pseudogenes > 0) summary += fmt::format("; pseudogenes left out: {}", totals.pseudogenes);
    log::info(summary);
}
}  // namespace

void measure_entropy(const EntropySettings& settings, ThreadPool& pool) {
    SequenceInputs inputs = settings.inputs;
    GeneSource genes(settings.genes, inputs);
    if (settings.genes.gff_path.empty()) inputs.features = CodingFeatures::read;
    inputs.on_open = [&](std::size_t input, LineReader& lines) { genes.open(input, lines); };
    const std::vector<std::string> samples = inputs.samples();
    std::vector<UsageRow> pooled_rows;
    pooled_rows.reserve(samples.size());
    for (const std::string& sample : samples) pooled_rows.push_back({sample, sample, 0, {}});
    Totals totals;
    Outputs outputs(settings);

    for_each_batch(inputs, pool, [&](const RecordBatch& batch) -> Commit {
        Totals batch_totals{.records = batch.records.size()};
        Rows rows;
        UsageRow row{{}, samples[batch.input], 0, {}};
        for (const Record& record : batch.records) {
            const std::size_t genes_before = row.usage.genes();
            batch_totals.pseudogenes += genes.count(record, batch.input, pool, row.usage);
            batch_totals.records_without_genes += row.usage.genes() == genes_before;
            row.length += record.bases.size();
            if (settings.pooled) continue;
            row.id = record.id;
            rows.add(row, settings);
            batch_totals.add(row);
            row.length = 0;
            row.usage = {};
        }
        // `row` now holds whatever is left to pool.
        batch_totals.add(row);
        return [&, batch_totals, row, rows = std::move(rows)] {
            genes.account_for(batch);
            totals.add(batch_totals);
            pooled_rows[batch.input].length += row.length;
            pooled_rows[batch.input].usage += row.usage;
            outputs.write(rows);
        };
    });
    genes.finish();

    if (settings.pooled) {
        Rows rows;
        for (const UsageRow& row : pooled_rows) rows.add(row, settings);
        outputs.write(rows);
    }
    outputs.commit();
    log_summary(totals);
}
}  // namespace plasmob
