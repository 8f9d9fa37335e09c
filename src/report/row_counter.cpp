#include "plasmob/report/row_counter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_map>

namespace plasmob {
namespace {
/// Spreadsheets quote a cell with commas even between tabs.
std::string_view list_in(const ResultTable& table, std::size_t column) {
    const std::string_view cell = table.text_or_empty(column);
    const bool quoted = cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"');
    return quoted ? cell.substr(1, cell.size() - 2) : cell;
}

std::uint64_t rank_of(const Call& call, bool has_resistance_gene) {
    const bool has_relaxase = deciding_relaxase(call.markers).has_value();
    const bool may_be_plasmid = call.origin && !call.is_no_plasmid();
    std::uint64_t rank = 0;
    for (const bool merit :
         {may_be_plasmid, has_resistance_gene, has_relaxase, call.origin == Origin::plasmid})
        rank = rank << 1 | (merit ? 1 : 0);
    // Lengths are below 2^40.
    return rank << 40 | call.length;
}

void add_missing_parts(ListedRow& row, const ListedRow& other) {
    if (!row.call.mob) row.call.mob = other.call.mob;
    if (row.call.markers.empty()) row.call.markers = other.call.markers;
    if (!row.call.known) row.call.known = other.call.known;
    if (!row.call.origin_scores) row.call.origin_scores = other.call.origin_scores;
    if (row.note.empty()) row.note = other.note;
}
}  // namespace

RowCounter::RowCounter(Unit unit, std::size_t most_rows) : most_rows_(most_rows) {
    summary_.unit = unit;
}

std::uint32_t RowCounter::sample_number(std::string_view name) {
    if (const auto known = sample_numbers_.find(name); known != sample_numbers_.end()) return known->second;
    summary_.samples.emplace_back(name);
    return sample_numbers_[std::string(name)] = summary_.samples.size() - 1;
}

ListedRow RowCounter::listed_row(const ResultTable& table, const Call& call) const {
    ListedRow row;
    row.id = table.id();
    row.sample = table.sample();
    row.call = call;
    row.note = list_in(table, table.column("note"));
    if (genes_column_) row.resistance_genes = NameSet(list_in(table, *genes_column_));
    if (summary_.unit != Unit::contigs) {
        row.contigs = table.count(table.column("contigs"));
        row.deciding_contig = table.text_or_empty(table.column("deciding_contig"));
    }
    if (summary_.unit == Unit::plasmids) row.copy_number = table.amount(table.column("copy_number"));
    return row;
}

void RowCounter::add(const ResultTable& table, const Call& call, Task task, bool new_header) {
    if (new_header) genes_column_ = table.find_column("genes");
    const auto number = static_cast<std::uint32_t>(briefs_.size());
    briefs_.push_back({.key = std::hash<std::string_view>()(table.id()),
                       .length = call.length,
                       .sample = sample_number(table.sample()),
                       .joined_to = number,
                       .answers = answers_of(call),
                       .mobility = call.mobility,
                       .evidence = call.is_no_plasmid() ? Evidence::none : call.evidence,
                       .task = static_cast<std::uint8_t>(task),
                       .has_relaxase = deciding_relaxase(call.markers).has_value(),
                       .signature_only = (call.trans || call.mob) && !call.known});
    const auto rank = rank_of(call, genes_column_ && !table.text_or_empty(*genes_column_).empty());
    candidates_.try_emplace(task, most_rows_).first->second.offer(rank, [&] {
        return Candidate{rank, number, listed_row(table, call)};
    });
}

void RowCounter::Brief::take_answers_of(const Brief& other) {
    // Only an unscreened row can differ from the other in origin, and the screen knows better.
    if (signature_only && !other.signature_only) answers[0] = other.answers[0];
    for (std::size_t level = 1; level < level_count; ++level) {
        if (answers[level].label != 0 || other.answers[level].label == 0) continue;
        answers[level] = other.answers[level];
        // One column speaks for both answers, so it must not flatter either.
        evidence = evidence == Evidence::none ? other.evidence : std::min(evidence, other.evidence);
    }
    mobility = std::max(mobility, other.mobility);
    has_relaxase = has_relaxase || other.has_relaxase;
    signature_only = signature_only && other.signature_only;
}

void RowCounter::join() {
    const auto record_of = [&](std::uint32_t i) {
        return std::tuple(briefs_[i].key, briefs_[i].sample, briefs_[i].length);
    };
    std::vector<std::uint32_t> order(briefs_.size());
    std::ranges::iota(order, 0);
    // The task with most to say comes first: classify, mob, trans.
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::tuple(record_of(i), -briefs_[i].task, i); });

    // Where an id repeats, the nth row of one task goes with the nth of another.
    std::vector<std::uint32_t> leaders;
    for (std::size_t i = 0, nth = 0; i < order.size(); ++i, ++nth) {
        Brief& brief = briefs_[order[i]];
        if (i > 0 && record_of(order[i - 1]) != record_of(order[i])) leaders.clear();
        if (leaders.empty() || briefs_[order[i - 1]].task != brief.task) nth = 0;
        if (nth == leaders.size()) {
            leaders.push_back(order[i]);
        } else {
            brief.joined_to = leaders[nth];
            briefs_[brief.joined_to].take_answers_of(brief);
        }
    }
}

void RowCounter::count(const Brief& brief) {
    Group group = {brief.sample,        {}, brief.mobility, brief.evidence, brief.has_relaxase,
                   brief.signature_only};
    for (std::size_t level = 0; level < level_count; ++level) {
        const Answer& answer = brief.answers[level];
        group.labels[level] = answer.label;
        const auto score = answer.score();
        if (!score || brief.length == 0) continue;
        ++summary_
              .plots[level][{static_cast<int>(std::lround(std::log10(brief.length) * length_cells_a_decade)),
                             static_cast<int>(std::lround(*score * score_cells)), answer.label}];
    }
    Tally& tally = summary_.groups[group];
    ++tally.rows;
    tally.bases += brief.length;
}

void RowCounter::list() {
    std::vector<Candidate> joined;
    std::unordered_map<std::uint32_t, std::size_t> places;
    for (const Task task : {Task::classify, Task::mob, Task::trans}) {
        if (!candidates_.contains(task)) continue;
        for (Candidate& candidate : candidates_.at(task).take()) {
            candidate.brief = briefs_[candidate.brief].joined_to;
            const auto [place, is_new] = places.try_emplace(candidate.brief, joined.size());
            if (is_new) {
                joined.push_back(std::move(candidate));
            } else {
                add_missing_parts(joined[place->second].row, candidate.row);
            }
        }
    }
    std::ranges::sort(joined, {},
                      [](const Candidate& candidate) { return std::pair(~candidate.rank, candidate.brief); });
    for (Candidate& candidate : std::span(joined).first(std::min(joined.size(), most_rows_))) {
        const Brief& brief = briefs_[candidate.brief];
        ListedRow& row = summary_.listed.emplace_back(std::move(candidate.row));
        row.answers = brief.answers;
        row.signature_only = brief.signature_only;
        row.call.mobility = brief.mobility;
        row.call.evidence = brief.evidence;
    }
}

RowSummary RowCounter::finish() {
    if (candidates_.size() > 1) join();
    for (std::uint32_t number = 0; const Brief& brief : briefs_) {
        if (brief.joined_to == number++) count(brief);
    }
    list();
    briefs_ = {};
    return std::move(summary_);
}
}  // namespace plasmob
