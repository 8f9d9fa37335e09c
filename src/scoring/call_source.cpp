#include "plasmob/scoring/call_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "plasmob/base/log.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/scoring/survey.hpp"

namespace plasmob {
namespace {
using Handling = CallSource::Handling;

class Reading {
public:
    Reading(CallSource& source, const SequenceInputs& inputs, const CallSource::Visit& visit)
        : source_(source), settings_(source.settings), inputs_(inputs), visit_(visit) {
        inputs_.batch_bases = bases_per_forest_call;
    }

    void read_table(LineReader lines) {
        ResultTable table(std::move(lines));
        if (settings_.prior && !std::exchange(warned_of_prior_, true))
            log::warning("a table keeps the prior that it was made with; --prior here must name that one");
        CallReader calls(table);
        if (table.headers() > 0) check_task(table);
        while (table.next()) {
            check_task(table);
            const Call& call = calls.read();
            if (call.trans || call.mob) {
                check_method(table, !call.known);
            } else if (call.is_no_plasmid() && !settings_.screen) {
                table.source().fail(
                    "this row was set aside and has no scores; make the table with --no-screen too");
            }
            visit_(table.id(), inputs_.sample.empty() ? table.sample() : inputs_.sample, call);
        }
    }

    void read_sequences(std::size_t input, LineReader lines, ThreadPool& pool) {
        if (lines.peek(1).empty()) return;
        if (!scorer_) start_scoring();
        const std::string sample = inputs_.sample_of(input);
        for_each_batch(inputs_, input, std::move(lines), pool, [&](const RecordBatch& batch) -> Commit {
            std::vector<Query> queries;
            for (const Record& record : batch.records) {
                const Handling handling = handling_of_ ? handling_of_(record.id) : Handling::score;
                queries.push_back(
                    handling == Handling::skip
                        ? Query{}
                        : query_of(record, inputs_.topology, handling == Handling::score_as_complete));
            }
            return [&, calls = scorer_->call(queries, pool)] {
                for (std::size_t i = 0; i < calls.size(); ++i) visit_(batch.records[i].id, sample, calls[i]);
            };
        });
    }

private:
    void start_scoring() {
        method_fixed_ = true;
        fix_task();
        scorer_.emplace(settings_);
        if (source_.make_filter) handling_of_ = source_.make_filter();
    }

    void fix_task() {
        if (source_.task_fixed_by.empty()) source_.task_fixed_by = "the input before it";
    }

    void check_task(const ResultTable& table) {
        const auto task = task_of(table);
        if (!task) table.source().fail("this is no table of calls; give one from classify, or sequences");
        if (!source_.task_fixed_by.empty() && task != settings_.task) {
            table.source().fail(fmt::format("this is a {} table, but {} asks for {}; a run takes one task",
                                            name_of(*task), source_.task_fixed_by, name_of(settings_.task)));
        }
        settings_.task = *task;
        fix_task();
    }

    void check_method(const ResultTable& table, bool signature_only) {
        if (std::exchange(method_fixed_, true) && signature_only != settings_.signature_only) {
            table.source().fail(
                fmt::format("this row was made {} --signature-only, unlike the rest of this run; "
                            "make the table again, or pass the sequences",
                            signature_only ? "with" : "without"));
        }
        settings_.signature_only = signature_only;
    }

    CallSource& source_;
    ScorerSettings& settings_;
    SequenceInputs inputs_;
    const CallSource::Visit& visit_;
    /// By the user, or by the input so far.
    bool method_fixed_ = settings_.signature_only;
    bool warned_of_prior_ = false;
    std::optional<Scorer> scorer_;
    std::function<Handling(std::string_view)> handling_of_;
};
}  // namespace

void CallSource::read(const SequenceInputs& inputs, ThreadPool& pool, const Visit& visit) {
    Reading reading(*this, inputs, visit);
    for (const std::string& path : without_repeated_files(inputs.paths)) {
        const std::size_t input = std::ranges::find(inputs.paths, path) - inputs.paths.begin();
        // A pipe can be opened only once, so the reader that tells the format goes on to read it.
        LineReader lines(path);
        if (ResultTable::starts(lines)) {
            reading.read_table(std::move(lines));
        } else {
            reading.read_sequences(input, std::move(lines), pool);
        }
    }
}
}  // namespace plasmob
