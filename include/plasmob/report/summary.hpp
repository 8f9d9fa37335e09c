#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plasmob/calls/call.hpp"

/// What a report shows. Its size depends on the number of samples, but not on the number of rows.
namespace plasmob {
struct Tally {
    std::uint64_t records = 0;
    std::uint64_t bases = 0;

    void add(std::uint64_t length) {
        ++records;
        bases += length;
    }
};

/// Labels are numbered as in labels_of(), with one more for rows that have no score.
inline constexpr std::size_t most_labels = class_count + origin_count + 1;
inline constexpr std::size_t evidence_count = static_cast<std::size_t>(Evidence::relaxase) + 1;
using LabelTallies = std::array<Tally, most_labels>;

[[nodiscard]] std::size_t label_number(Task task, std::string_view label);
/// For people: as labels_of(), and then "no score".
[[nodiscard]] std::vector<std::string_view> label_names(Task task);

/// One window, or a run of windows too narrow to draw. Zero-based and half-open.
struct Segment {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The label of most of its bases, and the mean score.
    std::size_t label = 0;
    std::optional<float> score;
};

/// Zero-based and half-open; `end` is past the contig's length for a gene across the origin.
struct GeneSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool reverse = false;
    std::string name;
    float confidence = 0;

    friend bool operator==(const GeneSpan&, const GeneSpan&) = default;
};

/// A row that the page lists.
struct ListedCall {
    std::string id;
    std::string sample;
    std::size_t length = 0;
    std::size_t label = 0;
    /// For `mob`, that of the best class.
    std::optional<float> score;
    Evidence evidence = Evidence::none;
    Mobility mobility = Mobility::unknown;
    std::optional<float> known;
    std::string markers;
    std::string note;
    /// Bins only.
    std::size_t contigs = 0;
    std::string deciding_contig;
    /// Contigs only.
    std::vector<Segment> segments;
    std::vector<GeneSpan> genes;
};

/// The plot of score against length counts rows on a grid this fine.
inline constexpr int length_cells_a_decade = 40;
inline constexpr int score_cells = 100;

struct PlotPoint {
    int length_cell = 0;
    int score_cell = 0;
    std::size_t label = 0;
    std::uint64_t rows = 0;
};

/// All the rows of one task, for contigs or for bins.
struct CallSummary {
    Task task = Task::mob;
    bool bins = false;
    std::map<std::string, LabelTallies, std::less<>> by_sample;
    std::array<LabelTallies, evidence_count> by_evidence{};
    std::uint64_t conjugative = 0;
    std::vector<PlotPoint> points;
    /// Those with a sure relaxase, and then the longest.
    std::vector<ListedCall> listed;

    /// Such as "MOB family of bins".
    [[nodiscard]] std::string title() const;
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

struct Summary {
    /// Only those with rows.
    std::vector<CallSummary> calls;
    EntropySummary entropy;
};

/// Reads `classify`, `trans`, `mob`, `bin` and `iea` tables, and lists at most `most_rows` of each kind.
/// Throws UserError.
[[nodiscard]] Summary summarise(std::span<const std::string> tables, std::size_t most_rows);
}  // namespace plasmob
