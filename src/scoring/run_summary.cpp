#include "plasmob/scoring/run_summary.hpp"

#include <fmt/core.h>

#include <numeric>

#include "plasmob/base/array_sum.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/calls/call_table.hpp"

namespace plasmob {
void RunSummary::add(const Call& call) {
    const bool by_origin = task_ == Task::classify && call.origin;
    Amount& amount = by_label_[by_origin ? name_of(*call.origin) : label_of(call, task_)];
    ++amount.records;
    amount.bases += call.length;
    if (call.origin) bases_by_origin_[index_of(*call.origin)] += call.length;
}

void RunSummary::merge(const RunSummary& other) {
    for (const auto& [label, amount] : other.by_label_) {
        by_label_[label].records += amount.records;
        by_label_[label].bases += amount.bases;
    }
    add_to(bases_by_origin_, other.bases_by_origin_);
}

void RunSummary::log(double seconds) const {
    Amount all;
    std::string classes;
    for (const auto& [label, amount] : by_label_) {
        all.records += amount.records;
        all.bases += amount.bases;
        classes += fmt::format("{}{} {}", classes.empty() ? ": " : ", ", amount.records,
                               label.empty() ? "without a score" : label);
    }
    log::info(fmt::format("{} record{}, {} bp, in {:.2f} s{}", all.records, all.records == 1 ? "" : "s",
                          all.bases, seconds, classes));

    const double screened = std::accumulate(bases_by_origin_.begin(), bases_by_origin_.end(), 0.0);
    const double plasmid = bases_by_origin_[index_of(Origin::plasmid)];
    const double uncertain = bases_by_origin_[index_of(Origin::uncertain)];
    if (plasmid == screened) return;
    const double other = screened - plasmid - uncertain;
    log::info(
        fmt::format("by bases, {:.1f}% plasmid, {:.1f}% of another origin and {:.1f}% of uncertain origin",
                    100 * plasmid / screened, 100 * other / screened, 100 * uncertain / screened));
    if (plasmid + uncertain / 2 > screened / 2 && plasmid > other)
        log::info(
            "most of the input looks like plasmid DNA; if all of it is, --no-screen types the rest too");
}
}  // namespace plasmob
