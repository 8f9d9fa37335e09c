#include "plasmob/train/plasmid_labeller.hpp"

#include <fmt/core.h>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
/// Few plasmids are longer, and few chromosomes shorter.
constexpr std::size_t longest_likely_plasmid = 2'500'000;

/// Empty for one that is kept.
std::string_view reason_to_leave_out(const LabelRow& row) {
    if (!row.sequence.is_plasmid()) return "labelled as no plasmid";
    if (usable_bases(row.sequence.bases) < fewest_usable_bases) return "too short";
    return row.doubtful ? "a relaxase is neither sure nor ruled out" : "";
}
}  // namespace

PlasmidLabeller::PlasmidLabeller(const std::vector<std::string>& tables, std::filesystem::path models)
    : models_(std::move(models)), has_tables_(!tables.empty()) {
    for (const std::string& path : tables) {
        for (const LabelRow& row : read_label_table(path, MobColumn::optional)) {
            if (waiting_rows_.emplace(row.sequence.id, row).second) continue;
            throw UserError(fmt::format("{}: {} is labelled twice; each sequence needs an id of its own",
                                        path, excerpt(row.sequence.id)));
        }
    }
}

std::vector<LabelRow> PlasmidLabeller::label(std::span<const Record> records, std::string_view source,
                                             ThreadPool& pool) {
    std::vector<LabelRow> rows;
    std::vector<Query> unlabelled;
    for (const Record& record : records) {
        if (!ids_.emplace(record.id).second) {
            throw UserError(
                fmt::format("{}: a second sequence is named {}; each plasmid needs an id of its own", source,
                            excerpt(record.id)));
        }
        auto given = waiting_rows_.extract(std::string(record.id));
        if (has_tables_ && !given) {
            left_out_["in no label table"].emplace_back(record.id);
            continue;
        }
        LabelRow& row = given ? rows.emplace_back(std::move(given.mapped())) : rows.emplace_back();
        row.labelled &= has_tables_;
        row.sequence.id = record.id;
        const Query query = query_of(record, TopologyChoice::automatic, true);
        const SequenceView turn = slice(query.bases, query.shape.turn);
        row.sequence.bases.assign(turn.begin(), turn.end());
        if (row.labelled) continue;
        unlabelled.push_back(query);
        if (turn.size() > longest_likely_plasmid) {
            log::warning(fmt::format("{}: {} is as long as a chromosome, but is taken for a plasmid", source,
                                     excerpt(record.id)));
        }
    }
    if (!unlabelled.empty()) label_by_markers(rows, unlabelled, pool);
    std::erase_if(rows, [&](const LabelRow& row) {
        const std::string_view reason = reason_to_leave_out(row);
        if (!reason.empty()) left_out_[reason].push_back(row.sequence.id);
        return !reason.empty();
    });
    kept_ += rows.size();
    return rows;
}

void PlasmidLabeller::label_by_markers(std::span<LabelRow> rows, std::span<const Query> queries,
                                       ThreadPool& pool) {
    if (!scorer_) scorer_.emplace(ScorerSettings{.task = Task::mob, .models = models_, .screen = false});
    const std::vector<Call> calls = scorer_->call(queries, pool);
    auto call = calls.begin();
    for (LabelRow& row : rows) {
        if (row.labelled) continue;
        const LabelRow found = label_of(*call++);
        row.sequence.families = found.sequence.families;
        row.doubtful = found.doubtful;
    }
}

void PlasmidLabeller::finish() const {
    if (!waiting_rows_.empty()) {
        throw UserError(fmt::format("{} labelled sequences, such as {}, are in none of the sequence files",
                                    waiting_rows_.size(), excerpt(waiting_rows_.begin()->first)));
    }
    for (const auto& [reason, ids] : left_out_) {
        log::warning(fmt::format("left out {} of {} records, such as {}: {}", ids.size(), ids_.size(),
                                 excerpt(ids[0]), reason));
        for (const std::string& id : ids) log::detail(fmt::format("{}: {}", excerpt(id), reason));
    }
    if (kept_ == 0) throw UserError("no plasmid to add");
}
}  // namespace plasmob
