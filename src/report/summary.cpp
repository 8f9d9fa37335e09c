#include "plasmob/report/summary.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "plasmob/calls/call_reader.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/report/entropy_counter.hpp"
#include "plasmob/report/shortlist.hpp"

namespace plasmob {
namespace {
/// Sums up the rows of one task, for contigs or for bins.
class CallCounter {
public:
    CallCounter(Task task, bool bins, std::size_t most_rows) : listed_(most_rows) {
        summary_.task = task;
        summary_.bins = bins;
    }

    void add(const ResultTable& table, const Call& call) {
        const std::size_t label = label_number(summary_.task, label_of(call, summary_.task));
        auto sample = summary_.by_sample.find(table.sample());
        if (sample == summary_.by_sample.end())
            sample = summary_.by_sample.emplace(table.sample(), LabelTallies()).first;
        sample->second[label].add(call.length);
        summary_.by_evidence[static_cast<std::size_t>(call.evidence)][label].add(call.length);
        if (call.mobility == Mobility::conjugative) ++summary_.conjugative;

        const auto score = top_score(call, summary_.task);
        if (score && call.length > 0) {
            ++points_[{std::lround(std::log10(call.length) * length_cells_a_decade),
                       std::lround(*score * score_cells), label}];
        }
        const std::uint64_t relaxase_first = call.evidence == Evidence::relaxase ? 1ULL << 63 : 0;
        listed_.offer(relaxase_first | call.length, [&] { return listed_call(table, call, label); });
    }

    CallSummary finish() {
        for (const auto& [cell, rows] : points_)
            summary_.points.push_back({std::get<0>(cell), std::get<1>(cell), std::get<2>(cell), rows});
        summary_.listed = listed_.take();
        return std::move(summary_);
    }

private:
    [[nodiscard]] ListedCall listed_call(const ResultTable& table, const Call& call,
                                         std::size_t label) const {
        ListedCall row;
        row.id = table.id();
        row.sample = table.sample();
        row.length = call.length;
        row.label = label;
        row.score = top_score(call, summary_.task);
        row.evidence = call.evidence;
        row.mobility = call.mobility;
        row.known = call.known;
        row.markers = table.text_or_empty(table.column("markers"));
        row.note = table.text_or_empty(table.column("note"));
        if (summary_.bins) {
            row.contigs = table.count(table.column("contigs"));
            row.deciding_contig = table.text_or_empty(table.column("deciding_contig"));
        }
        return row;
    }

    CallSummary summary_;
    std::map<std::tuple<int, int, std::size_t>, std::uint64_t> points_;
    Shortlist<ListedCall> listed_;
};
}  // namespace

std::size_t label_number(Task task, std::string_view label) {
    const auto labels = labels_of(task);
    return std::ranges::find(labels, label) - labels.begin();
}

std::vector<std::string_view> label_names(Task task) {
    std::vector<std::string_view> names(labels_of(task).begin(), labels_of(task).end());
    names.emplace_back("no score");
    return names;
}

std::string CallSummary::title() const {
    return std::string(task == Task::mob ? "MOB family" : "Transmissibility") + (bins ? " of bins" : "");
}

Summary summarise(std::span<const std::string> tables, std::size_t most_rows) {
    // Keyed so that contigs come before bins, and `mob` before `trans`.
    std::map<std::pair<bool, bool>, CallCounter> counters;
    EntropyCounter entropy(most_rows);
    for (const auto& path : tables) {
        ResultTable table((LineReader(path)));
        CallReader calls(table);
        std::vector<CallCounter*> fed;
        for (std::size_t headers = 0; table.next(); headers = table.headers()) {
            const bool new_header = headers != table.headers();
            if (const auto task = task_of(table)) {
                if (new_header) {
                    const bool bins = table.find_column("deciding_contig").has_value();
                    fed.clear();
                    for (const Task own : {Task::mob, Task::trans}) {
                        if (task != own && task != Task::classify) continue;
                        fed.push_back(&counters.try_emplace({bins, own == Task::trans}, own, bins, most_rows)
                                           .first->second);
                    }
                }
                const Call& call = calls.read();
                for (CallCounter* counter : fed) counter->add(table, call);
            } else if (table.kind() == ResultTable::Kind::iea) {
                entropy.add(table, new_header);
            } else {
                table.source().fail("this is a table of windows; give it to --windows");
            }
        }
    }
    Summary summary;
    for (auto& entry : counters) summary.calls.push_back(entry.second.finish());
    summary.entropy = entropy.finish();
    return summary;
}
}  // namespace plasmob
