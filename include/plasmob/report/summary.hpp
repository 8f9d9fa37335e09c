#pragma once
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/calls/call.hpp"
#include "plasmob/io/gene_hits.hpp"
#include "plasmob/report/answers.hpp"

/// What a report shows. Its size depends on the number of samples, but not on the number of rows.
namespace plasmob {
/// What a row stands for. Those of `recon` are plasmids.
enum class Unit : std::uint8_t { contigs, bins, plasmids };
inline constexpr std::array<std::string_view, 3> unit_names = {"contigs", "bins", "plasmids"};

/// One window, or a run of windows too narrow to draw. Zero-based and half-open.
struct Segment {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The label of most of its bases, and the mean score.
    Answer answer;
};

/// A contig, bin or plasmid that the page lists.
struct ListedRow {
    std::string id;
    std::string sample;
    Call call;
    Answers answers;
    bool signature_only = false;
    std::string note;
    NameSet resistance_genes;
    /// Not for contigs.
    std::optional<std::size_t> contigs;
    std::string deciding_contig;
    std::optional<float> copy_number;
    /// For each level.
    std::array<std::vector<Segment>, level_count> windows;
    /// Both by their start.
    std::vector<GeneHit> genes;
    std::vector<ListedSite> sites;
};

/// The rows that no chart or menu tells apart.
struct Group {
    std::uint32_t sample = 0;
    std::array<Label, level_count> labels{};
    Mobility mobility = Mobility::unknown;
    Evidence evidence = Evidence::none;
    bool has_relaxase = false;
    bool signature_only = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer.
    friend std::strong_ordering operator<=>(const Group&, const Group&) = default;
};

struct Tally {
    std::uint64_t rows = 0;
    std::uint64_t bases = 0;
};

/// The plot of score against length counts rows on a grid this fine.
inline constexpr int length_cells_a_decade = 25;
inline constexpr int score_cells = 50;

struct PlotCell {
    int length = 0;
    int score = 0;
    Label label = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer.
    friend std::strong_ordering operator<=>(const PlotCell&, const PlotCell&) = default;
};

/// All the rows of one unit.
struct RowSummary {
    Unit unit = Unit::contigs;
    /// In the order of the input.
    std::vector<std::string> samples;
    std::map<Group, Tally> groups;
    /// For each level.
    std::array<std::map<PlotCell, std::uint64_t>, level_count> plots;
    /// Plasmids first; then those with a resistance gene, a relaxase, and the most bases.
    std::vector<ListedRow> listed;
};

/// A row of `profile`.
struct ProfileShare {
    std::size_t contigs = 0;
    std::size_t bases = 0;
    std::optional<float> share, low, high, depth_share;
};

struct SampleProfile {
    std::string sample;
    /// For each level.
    std::array<std::map<Label, ProfileShare>, level_count> shares;
};

/// Below this many codons of an amino acid, even use gives an entropy well under 1.
inline constexpr std::size_t few_codons = 20;

/// A record's codon entropies, or a sample's: the mean over those of its records that have enough codons,
/// weighted by their codons.
struct EntropyRow {
    std::string id;
    std::string sample;
    std::size_t length = 0;
    /// One of each for every amino acid of the summary.
    std::vector<std::optional<float>> entropies;
    std::vector<std::uint64_t> codons;
};

struct EntropySummary {
    std::vector<std::string> amino_acids;
    std::uint64_t records = 0;
    std::vector<EntropyRow> samples;
    /// The longest.
    std::vector<EntropyRow> listed;
};

/// For each sample, the rows by their `class` in `trans` or `mob`; empty text stands for NA.
using ClassCounts = std::map<std::string, std::map<std::string_view, std::uint64_t>, std::less<>>;

struct Summary {
    /// Only those with rows.
    std::vector<RowSummary> units;
    std::vector<SampleProfile> profiles;
    EntropySummary entropy;
    /// For MultiQC.
    std::map<std::pair<Unit, Task>, ClassCounts> classes;
};

/// Reads the tables of `classify`, `profile`, `recon`, `trans`, `mob`, `bin` and `iea`, and lists at most
/// `most_rows` of each unit. Throws UserError.
[[nodiscard]] Summary summarise(std::span<const std::string> tables, std::size_t most_rows);
}  // namespace plasmob
