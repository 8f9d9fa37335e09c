#include "plasmob/report/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/text.hpp"
#include "plasmob/calls/call_reader.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/report/entropy_counter.hpp"
#include "plasmob/report/row_counter.hpp"

namespace plasmob {
namespace {
Unit unit_of(const ResultTable& table) {
    if (table.find_column("copy_number")) return Unit::plasmids;
    return table.find_column("deciding_contig") ? Unit::bins : Unit::contigs;
}

void add_share(std::vector<SampleProfile>& profiles, const ResultTable& table) {
    const std::size_t level_column = table.column("level");
    const std::size_t level = std::ranges::find(level_names, table.text(level_column)) - level_names.begin();
    if (level == level_count) table.reject(level_column, "origin, trans or mob");
    const Label label = label_named(level, table.id());
    if (label == 0) table.reject(table.column("class"), "a class of this level");

    // A sample's rows mostly come together, so the last is the likeliest.
    auto profile = std::find_if(profiles.rbegin(), profiles.rend(),
                                [&](const SampleProfile& other) { return other.sample == table.sample(); });
    if (profile == profiles.rend()) {
        profiles.push_back({std::string(table.sample()), {}});
        profile = profiles.rbegin();
    }
    const auto share = [&](std::string_view name) { return table.share(table.column(name)); };
    const ProfileShare row = {table.count(table.column("contigs")),
                              table.count(table.column("bases")),
                              share("share"),
                              share("low"),
                              share("high"),
                              share("depth_share")};
    if (!profile->shares[level].emplace(label, row).second) {
        table.source().fail(fmt::format(
            "sample {} has two profiles, which cannot be added up; run profile once on all its tables",
            excerpt(table.sample())));
    }
}

void count_classes(Summary& summary, Unit unit, Task task, std::string_view sample, const Call& call) {
    for (const Task own : {Task::mob, Task::trans}) {
        if (task != own && task != Task::classify) continue;
        ClassCounts& counts = summary.classes[{unit, own}];
        auto place = counts.find(sample);
        if (place == counts.end()) place = counts.try_emplace(std::string(sample)).first;
        ++place->second[label_of(call, own)];
    }
}
}  // namespace

Summary summarise(std::span<const std::string> tables, std::size_t most_rows) {
    Summary summary;
    std::map<Unit, RowCounter> counters;
    EntropyCounter entropy(most_rows);
    for (const auto& path : tables) {
        ResultTable table((LineReader(path)));
        CallReader calls(table);
        Unit unit = Unit::contigs;
        for (std::size_t headers = 0; table.next(); headers = table.headers()) {
            const bool new_header = headers != table.headers();
            if (const auto task = task_of(table)) {
                if (new_header) unit = unit_of(table);
                const Call& call = calls.read();
                counters.try_emplace(unit, unit, most_rows).first->second.add(table, call, *task, new_header);
                count_classes(summary, unit, *task, table.sample(), call);
            } else if (table.kind() == ResultTable::Kind::profile) {
                add_share(summary.profiles, table);
            } else if (table.kind() == ResultTable::Kind::iea) {
                entropy.add(table, new_header);
            } else {
                table.source().fail("this is a table of windows; give it to --windows");
            }
        }
    }
    for (auto& entry : counters) summary.units.push_back(entry.second.finish());
    summary.entropy = entropy.finish();
    return summary;
}
}  // namespace plasmob
