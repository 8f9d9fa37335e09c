#include "plasmob/train/labelled_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <unordered_map>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/io/sequence_reader.hpp"
#include "plasmob/train/gene_table.hpp"
#include "plasmob/train/label_table.hpp"
#include "plasmob/train/near_copies.hpp"

namespace plasmob {
namespace {
void read_bases(const std::vector<std::string>& paths, std::vector<LabelRow>& rows) {
    std::unordered_map<std::string_view, std::size_t> row_of;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (row_of.emplace(rows[i].sequence.id, i).second) continue;
        throw UserError(
            fmt::format("'{}' is labelled twice; each sequence needs an id of its own", rows[i].sequence.id));
    }
    std::vector<bool> found(rows.size());
    std::size_t unlabelled = 0;
    RecordBatch batch;
    for (const std::string& path : paths) {
        for (SequenceReader reader{LineReader(path)}; reader.read(batch);) {
            for (const Record& record : batch.records) {
                const auto row = row_of.find(record.id);
                if (row == row_of.end()) {
                    ++unlabelled;
                    continue;
                }
                if (found[row->second])
                    throw UserError(fmt::format("{}: a second sequence is named '{}'", path, record.id));
                found[row->second] = true;
                rows[row->second].sequence.bases.assign(record.bases.begin(), record.bases.end());
            }
        }
    }
    const auto missing = std::find(found.begin(), found.end(), false);
    if (missing != found.end()) {
        throw UserError(fmt::format("{} labelled sequences, such as '{}', are in none of the sequence files",
                                    std::count(found.begin(), found.end(), false),
                                    rows[missing - found.begin()].sequence.id));
    }
    if (unlabelled > 0) log::warning(fmt::format("{} sequences have no label and are left out", unlabelled));
}

void number_groups(std::vector<LabelRow>& rows, ThreadPool& pool) {
    std::vector<LabelRow*> ungrouped;
    std::vector<SequenceView> sequences;
    for (LabelRow& row : rows) {
        if (!row.group.empty()) continue;
        ungrouped.push_back(&row);
        sequences.emplace_back(row.sequence.bases);
    }
    const auto first_copy = group_near_copies(sequences, pool);
    // No group that a table names starts with a line end.
    for (std::size_t i = 0; i < ungrouped.size(); ++i)
        ungrouped[i]->group = fmt::format("\n{}", first_copy[i]);

    std::map<std::pair<Origin, std::string_view>, std::uint32_t> numbers;
    for (LabelRow& row : rows) {
        row.sequence.group =
            numbers.try_emplace({row.sequence.origin, row.group}, numbers.size()).first->second;
    }
}
}  // namespace

std::optional<std::size_t> LabelledSequence::mob_class() const {
    if (!is_plasmid() || families.count() > 1) return std::nullopt;
    return families.none() ? non_mob : std::countr_zero(families.to_ulong());
}

bool LabelledSequence::has(Gene gene) const {
    return std::ranges::contains(genes, gene, &LabelledGene::gene);
}

std::string LabelledSequence::label() const {
    std::string text;
    for (std::size_t family = 0; family < family_count; ++family) {
        if (families[family]) text += fmt::format("{}{}", text.empty() ? "" : ",", class_name(family));
    }
    if (!is_plasmid()) return std::string(name_of(origin));
    return text.empty() ? std::string(class_name(non_mob)) : text;
}

LabelledSet read_labelled_set(const LabelledFiles& files, ThreadPool& pool) {
    std::vector<LabelRow> rows;
    for (const std::string& path : files.labels)
        std::ranges::move(read_label_table(path), std::back_inserter(rows));
    read_bases(files.sequences, rows);
    const auto doubtful = std::erase_if(rows, [](const LabelRow& row) { return row.doubtful; });
    if (doubtful > 0)
        log::info(fmt::format(
            "{} records that may hide a relaxase, or are no plasmid, or have no score, are left out",
            doubtful));
    if (rows.empty()) throw UserError("the label tables label no sequence");
    number_groups(rows, pool);

    LabelledSet set;
    for (LabelRow& row : rows) set.push_back(std::move(row.sequence));
    for (const std::string& path : files.genes) read_gene_table(path, set);
    log::info(fmt::format("{} labelled sequences in {} groups", set.size(), group_count(set)));
    return set;
}

std::size_t group_count(const LabelledSet& set) {
    return set.empty() ? 0 : std::ranges::max_element(set, {}, &LabelledSequence::group)->group + 1;
}

ClassScores groups_by_class(const LabelledSet& set) {
    std::set<std::pair<std::size_t, std::uint32_t>> seen;
    ClassScores groups{};
    for (const LabelledSequence& sequence : set) {
        const auto mob_class = sequence.mob_class();
        if (mob_class && seen.emplace(*mob_class, sequence.group).second) ++groups[*mob_class];
    }
    return groups;
}
}  // namespace plasmob
