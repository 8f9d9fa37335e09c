#include "plasmob/bin/contig_loader.hpp"

#include <fmt/core.h>

#include <utility>

#include "plasmob/base/log.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/bin/membership.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/io/sequence_reader.hpp"

namespace plasmob {
namespace {
class Loader {
public:
    Loader(const BinList& list, const ScorerSettings& settings, bool task_chosen)
        : list_(list), task_fixed_(task_chosen), method_fixed_(settings.signature_only) {
        loaded_.settings = settings;
    }

    void add_table(LineReader lines, std::string_view sample) {
        ResultTable table(std::move(lines));
        if (loaded_.settings.prior && !std::exchange(warned_of_prior_, true))
            log::warning(
                "a table keeps the prior that mob gave it; --prior here only picks the default threshold");
        CallReader calls(table);
        check_task(table);
        while (table.next()) {
            check_task(table);
            loaded_.contigs.ids().prefetch(table.id());
            const Call& call = calls.read();
            if (call.scores) check_method(table, !call.known);
            loaded_.contigs.add(table.id(), sample.empty() ? table.sample() : sample, call);
        }
    }

    void add_sequences(LineReader lines, std::string_view sample, ThreadPool& pool) {
        SequenceReader reader(std::move(lines));
        std::array<RecordBatch, 2> batches;
        Progress progress("records", 0);
        std::vector<Call> calls;
        for (bool turn = false, more = reader.read(batches[0]); more; turn = !turn) {
            if (!scorer_) start_scoring();
            const auto& records = batches[turn].records;
            calls.assign(records.size(), {});
            // Even in a complete bin, a contig is only a part.
            std::vector<Subject> subjects;
            std::vector<std::size_t> places;
            for (std::size_t i = 0; i < records.size(); ++i) {
                if (!wanted_.find(records[i].id)) continue;
                subjects.push_back({records[i].bases});
                places.push_back(i);
            }
            const std::size_t shares = pool.size();
            pool.for_each(shares + 1, [&](std::size_t job) {
                if (job == 0) {
                    more = reader.read(batches[!turn]);
                    return;
                }
                const Interval taken = Part{job - 1, shares}.of(subjects.size());
                auto scored = scorer_->call(slice(std::span(subjects), taken), pool);
                for (std::size_t i = 0; i < scored.size(); ++i)
                    calls[places[taken.begin + i]] = std::move(scored[i]);
            });
            for (std::size_t i = 0; i < records.size(); ++i)
                loaded_.contigs.add(records[i].id, sample, calls[i]);
            progress.advance(records.size());
        }
    }

    LoadedContigs finish() {
        loaded_.contigs.finish();
        return std::move(loaded_);
    }

private:
    void start_scoring() {
        task_fixed_ = method_fixed_ = true;
        scorer_.emplace(loaded_.settings);
        wanted_ = wanted_ids(list_);
    }

    void check_task(const ResultTable& table) {
        const auto task = task_of(table);
        if (!task) table.source().fail("bin takes a table from trans or mob, or sequences");
        if (std::exchange(task_fixed_, true) && task != loaded_.settings.task) {
            table.source().fail(
                fmt::format("this is a {} table, unlike --task or the input before it; bin takes "
                            "one task at a time",
                            task == Task::mob ? "mob" : "trans"));
        }
        loaded_.settings.task = *task;
    }

    void check_method(const ResultTable& table, bool signature_only) {
        if (std::exchange(method_fixed_, true) && signature_only != loaded_.settings.signature_only) {
            table.source().fail(
                fmt::format("this row was made {} --signature-only, unlike the rest of this run; "
                            "make the table again, or pass the sequences",
                            signature_only ? "with" : "without"));
        }
        loaded_.settings.signature_only = signature_only;
    }

    const BinList& list_;
    /// By the user, or by the input so far.
    bool task_fixed_;
    bool method_fixed_;
    bool warned_of_prior_ = false;
    std::optional<Scorer> scorer_;
    NameIndex wanted_;
    LoadedContigs loaded_;
};
}  // namespace

LoadedContigs load_contigs(const SequenceInputs& inputs, const BinList& list, const ScorerSettings& settings,
                           bool task_chosen, ThreadPool& pool) {
    Loader loader(list, settings, task_chosen);
    for (std::size_t input = 0; input < inputs.paths.size(); ++input) {
        // A pipe can be opened only once, so the reader that tells the format goes on to read it.
        LineReader lines(inputs.paths[input]);
        if (ResultTable::starts(lines)) {
            loader.add_table(std::move(lines), inputs.sample);
        } else {
            loader.add_sequences(std::move(lines), inputs.sample_of(input), pool);
        }
    }
    return loader.finish();
}
}  // namespace plasmob
