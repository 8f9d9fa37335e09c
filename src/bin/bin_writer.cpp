#include "plasmob/bin/bin_writer.hpp"

#include "plasmob/calls/mob_typer.hpp"

namespace plasmob {
namespace {
constexpr std::size_t bytes_a_write = 1 << 16;

void flush(TableWriter& table, OutputFile* file, std::size_t least_bytes) {
    if (file == nullptr || table.rows().size() < least_bytes) return;
    file->write(table.rows());
    table.clear();
}
}  // namespace

void write_deciding_contig(TableWriter& table, const BinCall& bin, const Contigs& contigs) {
    bin.deciding_contig != nullptr ? table.text(contigs.ids()[bin.deciding_contig->id]) : table.na();
}

void write_member_header(TableWriter& table) {
    for (const auto* column : {"contig", "bin", "class", "score", "mobility", "evidence", "deciding_contig",
                               "contig_class", "contig_length", "sample"}) {
        table.text(column);
    }
    table.end_row();
}

void write_member(TableWriter& table, const Contig& contig, std::string_view name, const BinCall& bin,
                  const Contigs& contigs, Task task) {
    const Call& call = bin.call;
    table.text(contigs.ids()[contig.id]).text(name).text_or_na(label_of(call, task));
    table.number(top_score(call, task), score_decimals);
    table.text_or_na(name_of(call.mobility)).text_or_na(name_of(call.evidence));
    write_deciding_contig(table, bin, contigs);
    table.text_or_na(label_of(contig.unpacked(), task)).integer(contig.length);
    table.text(contigs.samples()[contig.sample]).end_row();
}

void write_bins(const Membership& membership, const Contigs& contigs, const PoolingRules& rules,
                TableFormat format, OutputFile& bins, OutputFile* members) {
    TableWriter bin_rows;
    const CallTable columns = CallTable::of(rules.task);
    if (format == TableFormat::mob_typer) {
        write_mob_typer_header(bin_rows);
    } else {
        columns.write_header(bin_rows);
        bin_rows.text("contigs").text("deciding_contig").end_row();
    }
    TableWriter member_rows;
    write_member_header(member_rows);

    for (const Bin& bin : membership.bins) {
        const auto name = membership.names[bin.name];
        const auto indices = membership.members_of(bin);
        const BinCall pooled = pool_calls(contigs, indices, bin.partial, rules);
        if (format == TableFormat::mob_typer) {
            write_mob_typer_row(bin_rows, name, pooled.call, indices.size());
        } else {
            columns.write(bin_rows, {name, pooled.call, contigs.samples()[bin.sample]});
            write_deciding_contig(bin_rows.integer(std::ssize(indices)), pooled, contigs);
            bin_rows.end_row();
        }
        flush(bin_rows, &bins, bytes_a_write);

        if (members == nullptr) continue;
        for (const auto index : indices) {
            write_member(member_rows, contigs[index], name, pooled, contigs, rules.task);
            flush(member_rows, members, bytes_a_write);
        }
    }
    flush(bin_rows, &bins, 0);
    flush(member_rows, members, 0);
}
}  // namespace plasmob
