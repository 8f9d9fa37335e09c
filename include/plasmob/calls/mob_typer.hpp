#pragma once
#include <cstddef>
#include <string_view>

#include "plasmob/calls/call.hpp"
#include "plasmob/io/table_writer.hpp"

namespace plasmob {
inline constexpr std::string_view mob_suite_unknown_orit = "MOB_unknown";

/// The table of MOB-suite 3's `mob_typer`, in its spellings and with `-` for what a call does not hold. Both
/// end the row, since that table has no other columns.
void write_mob_typer_header(TableWriter& table);
void write_mob_typer_row(TableWriter& table, std::string_view id, const Call& call, std::size_t contigs);
}  // namespace plasmob
