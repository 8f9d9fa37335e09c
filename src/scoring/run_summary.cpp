#include "plasmob/scoring/run_summary.hpp"

#include <fmt/core.h>

#include "plasmob/base/log.hpp"

namespace plasmob {
void RunSummary::add(const Call& call) {
    Amount& amount = by_label_[call.label];
    ++amount.records;
    amount.bases += call.length;
}

void RunSummary::merge(const RunSummary& other) {
    for (const auto& [label, amount] : other.by_label_) {
        by_label_[label].records += amount.records;
        by_label_[label].bases += amount.bases;
    }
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
    const auto aside = by_label_.find(chromosomal_class);
    if (aside == by_label_.end()) return;
    log::info(
        fmt::format("{} bp, {:.1f}% of the input, set aside as chromosomal; --no-screen would call them too",
                    aside->second.bases, 100.0 * aside->second.bases / all.bases));
}
}  // namespace plasmob
