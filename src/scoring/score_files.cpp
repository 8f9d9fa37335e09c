#include "plasmob/scoring/score_files.hpp"

#include <chrono>

#include "plasmob/base/text.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/calls/mob_typer.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/resistance_table.hpp"
#include "plasmob/scoring/complete_ids.hpp"
#include "plasmob/scoring/gene_rows.hpp"
#include "plasmob/scoring/run_summary.hpp"
#include "plasmob/scoring/survey.hpp"

namespace plasmob {
namespace {
/// The text that a batch, or the headers, add to each output.
struct Rows {
    TableWriter table;
    TableWriter windows;
    std::string genes;
    RunSummary summary;
};

void write_plastrans_row(TableWriter& table, std::string_view id, const Call& call) {
    table.text(id).integer(call.length);
    if (!call.trans) return table.na().na().end_row();
    std::string label(call.trans->label());
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
    table.number(call.trans->score, score_decimals).text(label).end_row();
}

class Run {
public:
    Run(const ScorerSettings& settings, const ScoringJob& job, const SequenceInputs& inputs, ThreadPool& pool)
        : task_(settings.task),
          topology_(inputs.topology),
          job_(job),
          pool_(pool),
          scorer_(settings),
          complete_ids_(job.complete_ids.empty() ? CompleteIds() : CompleteIds(job.complete_ids)),
          resistance_(job.resistance_tables, inputs.samples()),
          table_(job.table) {
        if (!job.genes.empty()) genes_.emplace(job.genes);
        if (!job.windows.empty()) windows_.emplace(job.windows);
        write(headers());
    }

    Rows score(const RecordBatch& batch, std::string_view sample) {
        Rows rows = no_rows();
        std::vector<Query> queries;
        queries.reserve(batch.records.size());
        for (const Record& record : batch.records)
            queries.push_back(
                query_of(record, topology_, complete_ids_.claim(record.id) || job_.all_complete));
        std::vector<Findings> findings;
        const std::vector<Call> calls = scorer_.call(queries, pool_, genes_ ? &findings : nullptr);
        for (std::size_t i = 0; i < calls.size(); ++i) {
            const Record& record = batch.records[i];
            const Call& call = calls[i];
            if (job_.format == TableFormat::plastrans) {
                write_plastrans_row(rows.table, record.id, call);
            } else if (job_.format == TableFormat::mob_typer) {
                write_mob_typer_row(rows.table, record.id, call, 1);
            } else {
                columns_.write(rows.table, {record.id, call, sample});
                if (!job_.resistance_tables.empty()) rows.table.text_or_na(listed_genes(sample, record.id));
                rows.table.end_row();
            }
            rows.summary.add(call);
            if (genes_)
                append_gene_rows(rows.genes, record.id, call.length, findings[i].markers, sample,
                                 findings[i].sites);
            if (windows_) write_windows(rows.windows, record, sample);
        }
        return rows;
    }

    void write(const Rows& rows) {
        table_.write(rows.table.rows());
        if (genes_) genes_->write(rows.genes);
        if (windows_) windows_->write(rows.windows.rows());
        summary_.merge(rows.summary);
    }

    void finish(bool saw_every_record) {
        // The table last, so that once it is there, the others are.
        if (genes_) genes_->commit();
        if (windows_) windows_->commit();
        table_.commit();
        if (saw_every_record) {
            complete_ids_.warn_of_unclaimed();
            resistance_.warn_of_unclaimed();
        }
        summary_.log(std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count());
    }

private:
    [[nodiscard]] Rows no_rows() const {
        return {TableWriter(job_.format == TableFormat::plastrans ? ',' : '\t'),
                TableWriter(),
                {},
                RunSummary(task_)};
    }

    [[nodiscard]] std::string listed_genes(std::string_view sample, std::string_view id) const {
        const auto genes = resistance_.of(sample, id);
        return joined(std::vector<std::string_view>(genes.begin(), genes.end()), ",");
    }

    [[nodiscard]] Rows headers() const {
        Rows rows = no_rows();
        if (job_.format == TableFormat::plastrans) {
            rows.table.text("Header").text("Length").text("Score").text("Transmissibility").end_row();
        } else if (job_.format == TableFormat::mob_typer) {
            write_mob_typer_header(rows.table);
        } else {
            columns_.write_header(rows.table);
            if (!job_.resistance_tables.empty()) rows.table.text("genes");
            rows.table.end_row();
        }
        rows.genes = gff_header;
        window_columns_.write_header(rows.windows);
        rows.windows.end_row();
        return rows;
    }

    /// Each window is scored as a contig of its own.
    void write_windows(TableWriter& table, const Record& record, std::string_view sample) const {
        const Windows windows(record.bases.size(), job_.longest_window);
        std::vector<Query> queries;
        queries.reserve(windows.size());
        for (std::size_t i = 0; i < windows.size(); ++i) queries.push_back({slice(record.bases, windows[i])});
        const std::vector<Call> calls = scorer_.call(queries, pool_);
        for (std::size_t i = 0; i < calls.size(); ++i) {
            window_columns_.write(table, {record.id, calls[i], sample, windows[i].begin});
            table.end_row();
        }
    }

    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    const Task task_;
    const TopologyChoice topology_;
    const CallTable columns_ = CallTable::of(task_);
    const CallTable window_columns_ = CallTable::of_windows(task_);
    const ScoringJob& job_;
    ThreadPool& pool_;
    const Scorer scorer_;
    CompleteIds complete_ids_;
    const ResistanceGenes resistance_;
    OutputFile table_;
    std::optional<OutputFile> genes_;
    std::optional<OutputFile> windows_;
    RunSummary summary_{task_};
};
}  // namespace

void score_files(const SequenceInputs& inputs, const ScorerSettings& settings, const ScoringJob& job,
                 ThreadPool& pool) {
    Run run(settings, job, inputs, pool);
    SequenceInputs in_large_batches = inputs;
    in_large_batches.batch_bases = bases_per_forest_call;
    for_each_batch(in_large_batches, pool, [&](const RecordBatch& batch) -> Commit {
        return [&run, rows = run.score(batch, inputs.sample_of(batch.input))] { run.write(rows); };
    });
    run.finish(inputs.shard.count == 1);
}
}  // namespace plasmob
