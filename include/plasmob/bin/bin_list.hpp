#pragma once
#include <string>
#include <vector>

#include "plasmob/bin/names.hpp"

namespace plasmob {
/// What the bin named 0 stands for.
enum class ZeroBin {
    /// A bin: the file's header or layout says so, or the user does.
    bin,
    /// The contigs that no bin took.
    unbinned,
    /// A headerless, tab-separated table: unbinned if the rest of it looks like MetaBAT2's.
    maybe_metabat,
    /// Another headerless table: a bin, but the user should hear of it.
    maybe_bin
};

/// The lines of a binner's result, with names spelt as the binner spells them.
struct BinList {
    /// The file or folder, for messages.
    std::string source;
    /// One of each for every line. A contig that the line itself puts in no bin has an empty bin.
    NameList contigs;
    NameList bins;
    /// As many again if the table has a sample column, and otherwise none.
    NameList samples;
    /// False when no header said which column is which, so that the two may have to change places.
    bool columns_known = true;
    ZeroBin zero = ZeroBin::bin;
};

/// Columns that the user has picked, by name or by number from 1; empty to go by the header.
struct BinColumns {
    std::string contig;
    std::string bin;
};

/// Reads a table of bins, or a folder with a sequence file for each. Throws UserError.
[[nodiscard]] BinList read_bin_table(const std::string& path, const BinColumns& columns);
[[nodiscard]] BinList read_bin_folder(const std::string& path);

/// The paths of the files that read_bin_folder() reads, in order. Throws UserError.
[[nodiscard]] std::vector<std::string> bin_files(const std::string& folder);
}  // namespace plasmob
