#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plasmob/bin/bin_list.hpp"
#include "plasmob/bin/contigs.hpp"

namespace plasmob {
/// The contigs of one sample that share a bin.
struct Bin {
    std::uint32_t name = 0;
    std::uint32_t sample = 0;
    /// A half-open range of Membership::members; never empty.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The binner lists contigs for it that are not among the members.
    bool partial = false;
};

struct Membership {
    /// By sample, then as the binner lists them.
    std::vector<Bin> bins;
    NameIndex names;
    /// Indices into Contigs, once for each bin that holds the contig.
    std::vector<std::uint32_t> members;

    [[nodiscard]] std::span<const std::uint32_t> members_of(const Bin& bin) const {
        return std::span(members).subspan(bin.begin, bin.end - bin.begin);
    }
};

/// Finds the contigs that `list` names, and logs what either side has that the other lacks. Throws UserError
/// when none is found, or when it is unclear which column or which contig is meant.
[[nodiscard]] Membership match_bins(BinList list, const Contigs& contigs);

/// Every id that match_bins() could put in a bin, so that no other contig needs scoring.
[[nodiscard]] NameIndex wanted_ids(const BinList& list);
/// Those of them that have a bin to themselves.
[[nodiscard]] NameIndex lone_ids(const BinList& list);
}  // namespace plasmob
