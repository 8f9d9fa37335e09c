#include "plasmob/calls/call_reader.hpp"

#include <algorithm>
#include <cmath>

#include "plasmob/base/text.hpp"
#include "plasmob/calls/call_table.hpp"

namespace plasmob {
namespace {
/// The enumerator, from the first to `last`, that name_of() calls by the cell's text; the first where there
/// is no such column.
template <class Enum>
Enum read_enum(const ResultTable& table, std::optional<std::size_t> column, Enum last) {
    if (!column) return {};
    const auto cell = table.text_or_empty(*column);
    for (int value = 0; value <= static_cast<int>(last); ++value) {
        if (name_of(static_cast<Enum>(value)) == cell) return static_cast<Enum>(value);
    }
    table.reject(*column, "one of its values");
}

/// Spreadsheets quote a cell with commas even between tabs.
std::string_view unquoted(std::string_view cell) {
    const bool quoted = cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"');
    return quoted ? cell.substr(1, cell.size() - 2) : cell;
}

std::optional<std::size_t> place_in(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return name.empty() || found == names.end() ? std::nullopt : std::optional(found - names.begin());
}
}  // namespace

std::optional<Task> task_of(const ResultTable& table) {
    if (table.headers() == 0) return std::nullopt;
    if (table.kind() == ResultTable::Kind::trans) return Task::trans;
    if (table.kind() == ResultTable::Kind::mob) return Task::mob;
    if (table.kind() == ResultTable::Kind::classify) return Task::classify;
    return std::nullopt;
}

void CallReader::find_columns() {
    headers_seen_ = table_.headers();
    const bool windows = !task_of(table_);
    task_ = task_of(table_).value_or(table_.find_column("origin")  ? Task::classify
                                     : table_.find_column("score") ? Task::trans
                                                                   : Task::mob);
    const bool classify = task_ == Task::classify;
    const auto column_if = [&](bool needed, std::string_view name) {
        return needed ? Column(table_.column(name)) : std::nullopt;
    };
    columns_ = {.length = column_if(!windows, "length"),
                .topology = column_if(classify && !windows, "topology"),
                .depth = column_if(classify && !windows, "depth"),
                .origin = table_.column(classify ? "origin" : "class"),
                .trans = column_if(task_ != Task::mob, classify ? "trans" : "class"),
                .mob = column_if(task_ != Task::trans, classify ? "mob" : "class"),
                .mobility = column_if(!windows, "mobility"),
                .markers = column_if(!windows, "markers"),
                .evidence = column_if(!windows, "evidence"),
                .known = column_if(!windows, "known"),
                .note = column_if(!windows, "note"),
                .trans_score = column_if(task_ != Task::mob, classify ? "trans_score" : "score"),
                .replicons = column_if(classify && !windows, "replicons"),
                .mpf = column_if(classify && !windows, "mpf"),
                .orit = column_if(classify && !windows, "orit"),
                .nearest = column_if(classify && !windows, "nearest"),
                .nearest_distance = column_if(classify && !windows, "nearest_distance"),
                .host = column_if(classify && !windows, "host"),
                .origin_scores = {},
                .mob_scores = {}};
    for (std::size_t i = 0; i < origin_count; ++i)
        columns_.origin_scores[i] =
            column_if(classify || i == index_of(Origin::chromosome), origin_score_columns[i]);
    for (std::size_t i = 0; i < class_count; ++i)
        columns_.mob_scores[i] = column_if(task_ != Task::trans, mob_score_columns[i]);
}

std::string_view CallReader::text(Column column) const {
    return column ? table_.text_or_empty(*column) : std::string_view();
}

std::optional<float> CallReader::share(Column column) const {
    return column ? table_.share(*column) : std::nullopt;
}

void CallReader::read_scores() {
    call_.trans.reset();
    if (const auto score = share(columns_.trans_score)) call_.trans = {*score};

    call_.origin_scores.reset();
    if (!text(columns_.origin_scores[index_of(Origin::chromosome)]).empty()) {
        std::ranges::transform(columns_.origin_scores, call_.origin_scores.emplace().begin(),
                               [&](Column column) { return share(column).value_or(NAN); });
    }

    call_.mob.reset();
    if (text(columns_.mob_scores[0]).empty()) return;
    ClassScores& scores = call_.mob.emplace().scores;
    float sum = 0;
    for (std::size_t i = 0; i < class_count; ++i) {
        const auto score = table_.share(*columns_.mob_scores[i]);
        if (!score) table_.reject(*columns_.mob_scores[i], "a score, though the row has others");
        sum += scores[i] = *score;
    }
    // Wide enough for scores that a spreadsheet has rounded to two decimals.
    constexpr float tolerance = 0.06F;
    if (std::abs(sum - 1) > tolerance)
        table_.source().fail("the scores do not sum to 1; pass the table as plasmob wrote it");
}

void CallReader::read_origin() {
    const std::string_view cell = text(columns_.origin);
    call_.origin.reset();
    if (cell.empty()) return;
    if (task_ == Task::classify) {
        call_.origin = read_enum(table_, columns_.origin, Origin::uncertain);
    } else if (const auto other = place_in(origin_classes, cell)) {
        call_.origin = static_cast<Origin>(*other);
    } else {
        call_.origin = call_.notes.has(Note::uncertain_origin) ? Origin::uncertain : Origin::plasmid;
    }
    call_.notes.set(Note::uncertain_origin, false);
}

void CallReader::read_classes() {
    const auto read = [&](Column column, bool scored, std::span<const std::string_view> names) {
        const std::string_view cell = text(column);
        const auto place = place_in(names, cell);
        const bool set_aside = task_ != Task::classify && call_.is_no_plasmid();
        if (!set_aside && (scored ? !place && cell != uncertain_class : !cell.empty()))
            table_.reject(*column, "the class of these scores");
        return place;
    };
    if (const auto place = read(columns_.trans, call_.trans.has_value(), trans_class_names))
        call_.trans->transmissible = *place == 1;
    if (const auto place = read(columns_.mob, call_.mob.has_value(), class_names))
        call_.mob->mob_class = *place;
}

void CallReader::read_markers() {
    call_.markers.clear();
    auto cell = text(columns_.markers);
    if (cell.empty()) return;
    for (const auto hit : split(unquoted(cell), ',')) {
        const auto parts = split(hit, ':');
        const auto gene = parse_gene(parts.front());
        const float confidence = parse_number<float>(parts.back()).value_or(-1);
        if (parts.size() != 2 || !gene || !(confidence >= 0 && confidence <= 1))
            table_.reject(*columns_.markers, "a list such as MOBF:0.81,T4CP:0.79");
        call_.markers.push_back({*gene, confidence});
    }
}

void CallReader::read_typing() {
    const auto names = [&](Column column) { return NameSet(unquoted(text(column))); };
    call_.typing = {names(columns_.replicons),
                    names(columns_.mpf),
                    names(columns_.orit),
                    std::string(text(columns_.nearest)),
                    share(columns_.nearest_distance),
                    std::string(text(columns_.host))};
    if (call_.mobility == Mobility::orit_only && call_.typing.orit.empty())
        call_.typing.orit.add(unknown_orit);
}

const Call& CallReader::read() {
    if (headers_seen_ != table_.headers()) find_columns();
    call_.length = columns_.length ? table_.count(*columns_.length) : 0;
    call_.topology = read_enum(table_, columns_.topology, Topology::circular);
    call_.depth = columns_.depth ? table_.amount(*columns_.depth) : std::nullopt;
    call_.notes = Notes::parse(unquoted(text(columns_.note)));
    read_scores();
    read_origin();
    read_classes();
    read_markers();
    call_.mobility = read_enum(table_, columns_.mobility, Mobility::conjugative);
    call_.evidence = read_enum(table_, columns_.evidence, Evidence::relaxase);
    read_typing();
    call_.known = share(columns_.known);
    // No column says it, and the rows that do not show it would be pooled no differently.
    call_.complete = (call_.mobility != Mobility::unknown && call_.mobility != Mobility::conjugative) ||
                     !(call_.notes & doubts_of_absence).empty();
    return call_;
}
}  // namespace plasmob
